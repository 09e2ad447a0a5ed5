"""One person with several browsers, each asking for a seat as a browser does."""

from itertools import count
from uuid import uuid4

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.auth import deletion
from ddz_site.serving import proxy
from game import audit
from game.engine import Phase
from game.friends import ties
from game.ranked import seasons, standings
from game.ranked.models import RankedHand, RankedSettings, RatingChange, RatingReset, Standing
from game.ranked.rating import Rated
from game.ranked.takings import MOST_FROM_ONE
from game.realtime.clock import as_datetime
from game.tables.models import TableRow
from game.tables.state.snapshot import Stage
from tests.game.friends.support import befriend
from tests.game.ranked.support import deal, play_alone, rated_player, seek
from tests.game.ranked.test_tables import DAY_MS, parts_in, people_at, screen_of
from tests.game.tables.world import Seated
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("pages")
_hosts = count()


def ask_for_a_seat(world, player=None, address=None):
    """With no player, as a visitor who becomes a guest."""
    client = client_of(player) if player else Client()
    address = f"2001:db8:{next(_hosts):x}::1" if address is None else address
    table_id = client.post("/ranked/play/", REMOTE_ADDR=address).url.split("/")[-2]
    seated = Seated(world, get_user(client), table_id)
    seated.connect()
    return seated


def sit_together(world, *players):
    seated = [ask_for_a_seat(world, player) for player in players]
    deal(world, *seated)
    return seated


def throw_to(world, winner, throwers, as_landlord=False):
    """The throwers never beat a card. `as_landlord` has them bid 3, or else they never bid."""
    people = {each.seat: each for each in (winner, *throwers)}
    RankedHand.objects.filter(pars__isnull=True).update(pars=[0, 0, 0])  # so that any deal will do
    world.wait_until(max(world.now_ms, winner.table.hand.asked_ms))
    while winner.table.running_hand:
        state = winner.state
        if (asked := people.get(state.waiting[0])) is None:
            world.wait_until(TableRow.objects.get(pk=winner.table_id).due_ms)
        elif state.phase is Phase.BIDDING:
            asked.answer(None if (asked is winner) != as_landlord else "pass")
        elif asked is winner or state.to_beat is None:
            asked.answer()
        else:
            asked.answer("pass")


def rating_of(player):
    return standings.rated_now(player.pk).rating


def test_fresh_guests_cannot_sit_with_an_account_and_play_at_once(damaged_world):
    cheat = ask_for_a_seat(damaged_world, rated_player(damaged_world, 1500))
    guests = [ask_for_a_seat(damaged_world) for _ in range(2)]
    damaged_world.wait(1)
    assert [each.table.stage for each in guests] == [Stage.SHUFFLING] * 2
    assert [len(people_at(each)) for each in deal(damaged_world, cheat, *guests)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("weight", "is_guest", "people"), [(19, False, 1), (120, True, 1), (20, False, 2)]
)
def test_only_the_registered_with_a_rank_meet_people(damaged_world, weight, is_guest, people):
    world = damaged_world
    RankedSettings.objects.create(allows_acquaintances=True)
    other = rated_player(world, 1500, weight, is_guest=is_guest)
    for players in ([rated_player(world, 1500), other], [other, rated_player(world, 1500)]):
        seated = sit_together(world, *players)
        assert [len(people_at(each)) for each in seated] == [people] * 2
        for each in seated:
            world.finish(each.table_id)
        Standing.objects.update(weight=weight)
    assert ("Register to meet people" in client_of(other).get("/ranked/").text) is is_guest


def test_two_accomplices_with_a_rank_give_no_more_than_the_bound(damaged_world):
    world = damaged_world
    players = [rated_player(world, 1500, weight=20) for _ in range(3)]
    for _ in range(3):
        cheat, *throwers = sit_together(world, *players)
        throw_to(world, cheat, throwers)
    assert rating_of(cheat.player) == 1500 + 2 * MOST_FROM_ONE
    parts = parts_in(screen_of(world, cheat))
    assert parts["Over the limit from the same people"] < 0 == sum(parts.values())
    assert all(rating_of(each.player) < 1450 for each in throwers)


def test_an_accomplice_who_throws_as_the_landlord_gives_no_more_than_the_bound(damaged_world):
    world = damaged_world
    players = [rated_player(world, 1500, weight=20) for _ in range(2)]
    for _ in range(3):
        cheat, thrower = sit_together(world, *players)
        throw_to(world, cheat, [thrower], as_landlord=True)
        assert rating_of(cheat.player) <= 1500 + MOST_FROM_ONE
    assert any(change.reckoning.same_people for change in RatingChange.objects.all())


def test_three_who_take_turns_stay_within_the_bound_and_the_audit_agrees(world, newcomers_meet):
    players = [make_player() for _ in range(3)]
    for turn in (0, 1, 1, 2):
        seated = sit_together(world, *players)
        throw_to(world, seated.pop(turn), seated)
        assert max(map(rating_of, players)) <= 1500 + 2 * MOST_FROM_ONE
    assert any(change.reckoning.same_people for change in RatingChange.objects.all())
    deletion.delete_account(players[0].pk, as_datetime(world.now_ms))


def test_a_new_season_does_not_refill_an_accomplice(world, newcomers_meet):
    players = [make_player() for _ in range(3)]
    for _ in range(2):
        cheat, *throwers = sit_together(world, *players)
        throw_to(world, cheat, throwers)
        assert rating_of(cheat.player) == 1500 + 2 * MOST_FROM_ONE
        world.skip(100 * DAY_MS)
        seasons.season_at(as_datetime(world.now_ms))


def test_a_hand_from_before_the_bound_keeps_its_rating(world, newcomers_meet):
    players = [make_player() for _ in range(3)]
    cheat, *throwers = sit_together(world, *players)
    RankedHand.objects.update(is_bounded=False)
    throw_to(world, cheat, throwers)
    RatingChange.objects.update(parts=None)
    assert rating_of(cheat.player) > 1500 + 2 * MOST_FROM_ONE
    assert client_of(cheat.player).get("/ranked/").status_code == 200


def through_a_tunnel(claimed):
    headers = [(b"host", b"ddz.example"), (b"x-forwarded-for", claimed.encode())]
    scope = {"type": "http", "client": ["127.0.0.1", 1], "headers": headers}
    return proxy.as_the_visitor_sent_it(scope)["client"][0]


@pytest.mark.parametrize("is_allowed", [False, True])
@pytest.mark.parametrize("tie", ["address", "friends", "stand-in", "no address"])
def test_one_switch_lets_acquaintances_meet_and_an_unknown_address_parts_nobody(
    damaged_world, tie, is_allowed
):
    world = damaged_world
    RankedSettings.objects.create(allows_acquaintances=is_allowed)
    players = [rated_player(world, 1500) for _ in range(2)]
    addresses = {
        "address": "192.0.2.7",
        "stand-in": through_a_tunnel("192.0.2.7"),
        "no address": "",
    }
    if tie == "friends":
        ties.ask(players[0].pk, players[1].pk, as_datetime(world.now_ms))
        ties.accept(players[1].pk, players[0].pk, as_datetime(world.now_ms))
    one, other = deal(world, *(ask_for_a_seat(world, each, addresses.get(tie)) for each in players))
    assert (one.table_id == other.table_id) is (is_allowed or tie in ("stand-in", "no address"))
    assert b'"address":""' in bytes(one.table.venue_state)


def test_a_stranger_who_suits_two_friends_does_not_bring_them_together(world, newcomers_meet):
    bo = befriend(ann := make_player())
    one, stranger, other = deal(world, seek(world, ann), seek(world), seek(world, bo))
    assert one.table_id != other.table_id
    assert stranger.table_id in (one.table_id, other.table_id)


def reset(player, operator=None, **form):
    operator = operator or make_player(is_staff=True, is_superuser=True)
    form = {"reason": "<i>thrown hands", "token": uuid4()} | form
    url = f"/admin/accounts/player/{player.pk}/do/reset-rating/"
    return client_of(operator).post(url, form, follow=True)


def test_an_operator_resets_a_rating_with_a_reason_that_is_logged_and_shown(world):
    player = play_alone(world).player
    before = rating_of(player)
    assert reset(player, operator=make_player(is_staff=True)).status_code == 403
    reset(player, reason=" ")
    assert standings.rated_now(player.pk).weight == 1
    reset(player)
    assert "no rating to reset" in reset(player).text
    [entry] = player.moderation_entries.all()
    assert (standings.rated_now(player.pk), entry.detail) == (Rated(), f"{before} → 1500")
    assert "The reason: &lt;i&gt;thrown hands" in client_of(player).get("/ranked/").text
    assert "<polyline" not in client_of(player).get(f"/players/{player.pk}/").text
    assert list(audit.findings()) == []
    play_alone(world, player)
    assert client_of(player).get(f"/players/{player.pk}/").context["ranked"]["hands"] == 1


@pytest.mark.parametrize("when", ["waiting", "playing", "in a new season", "before deletion"])
def test_the_audit_follows_a_reset_whenever_it_comes(world, when):
    player = play_alone(world).player
    if when == "in a new season":
        seasons.season_at(as_datetime(world.now_ms + 100 * DAY_MS))
    seated = seek(world, player)
    if when == "playing":
        deal(world, seated)
    reset(player)
    world.finish(deal(world, seated).table_id)
    assert (RatingChange.objects.latest("pk").before, standings.rated_now(player.pk).weight) == (
        1500,
        1,
    )
    if when == "before deletion":
        deletion.delete_account(player.pk, as_datetime(world.now_ms))


def test_the_audit_misses_no_reset(damaged_world):
    reset(play_alone(damaged_world).player)
    RatingReset.objects.all().delete()
    findings = " ".join(audit.findings())
    assert "not those in the moderation log" in findings
    assert "has weight = 0, not 1" in findings
