"""A host seats a program. It plays as a person does, and gives way as a bot does."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.refusals import Refusal
from game.arena import messages
from game.arena.connection import RULE_SETS, covers
from game.engine import view_of
from game.hands.models import Career
from game.private import turns
from game.private.live_match import match_of
from game.private.venue import PROGRAM_WAITS_MS
from game.private.views.forms import PRESETS, TableForm
from game.programs import access
from game.ranked.models import Standing
from game.realtime.heartbeat import GRACE_MS
from game.tables import audit
from game.tables.models import Claim
from game.tables.options import rules_of
from game.tables.state.snapshot import Stage
from tests.game.private.support import frame, join, make_table, queue_up
from tests.game.private.turns.support import called, get_ready, play_out, take_turn, waiting
from tests.game.programs.support import deal_rated, make_program, online, order_for
from tests.game.programs.test_accounts import BARRIERS
from tests.game.tables.world import Seated
from tests.support.club import enrol
from tests.support.news import OpenPage, words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")


def ask_for(host, program):
    """Gives the refusal, if any."""
    return words(client_of(host.player).post(f"/programs/{program.pk}/seat/{host.table_id}/"))


def offered(host):
    page = client_of(host.player).get(f"/tables/{host.table_id}/")
    return OpenPage(page, host.player, timezone.now).news()


def seat(host, program=None):
    program = program or online(host.world, rules=",".join(RULE_SETS))
    assert ask_for(host, program) == ""
    seated = Seated(host.world, program.player, host.table_id)
    seated.connect()
    return seated


@pytest.mark.parametrize(
    ("choices", "rule_sets"),
    [
        ({"rate": 50, "is_clumped": True, "reveal": False}, ["classic"]),
        (PRESETS["common"].options, ["common"]),
        (PRESETS["happy"].options | {"farmer_cap": 9}, ["happy"]),
        (PRESETS["wild"].options, ["wild"]),
        (PRESETS["two"].options, ["two"]),
        ({"mode": "tournament", "challenge": False, "reveal": False}, ["standard"]),
        ({"mode": "tournament"}, []),
        ({"mode": "happy", "super_double": True}, []),
        ({"wild": "card"}, []),
        ({"four_with_two": True}, []),
    ],
)
def test_a_table_suits_a_rule_set_whatever_its_stakes_and_with_fewer_raises(choices, rule_sets):
    rules = rules_of(TableForm.defaults() | choices)
    assert [name for name in RULE_SETS if covers([name], rules)] == rule_sets


def test_only_a_program_that_is_free_and_plays_these_rules_is_offered_or_seated(world):
    host = make_table(world)
    free, away, other, rated, busy = (
        online(world, make_program(name=name), **{"rules": "standard,classic"} | query)
        for name, query in {
            "<b>Free": {},
            "Away": {},
            "Other": {"rules": "happy"},
            "Rated": {"rated": "9"},
            "Busy": {},
        }.items()
    )
    access.go_offline([away.socket_id])
    seat(make_table(world), busy)
    news = offered(host)
    assert news.count("/seat/") == 1
    assert f"&lt;b&gt;Free（{free.player.owner.nickname}）" in news
    for program, cause in [
        (away, "not online"),
        (other, "does not play by those rules"),
        (rated, "playing for its rating"),
        (busy, "in a hand"),
    ]:
        assert cause in ask_for(host, program)
    assert len(host.table.company()) == 1


@pytest.mark.parametrize("barrier", BARRIERS.values(), ids=BARRIERS)
def test_a_program_that_is_shut_out_is_not_offered_and_loses_its_seat(world, barrier):
    host, program = make_table(world, enrol(make_player())), online(world, rules="classic")
    seated = seat(host, program)
    barrier(program)
    order = order_for(world, program)
    assert (order.table_id, order.must_leave) == (host.table_id, True)
    seated.disconnect()
    world.wait(turns.AWAY_MS + GRACE_MS)  # the site has only just started
    assert (seated.seat, seated.claim) == (None, None)
    assert "Deep Green" not in offered(host)
    assert ask_for(host, program)
    assert seated.seat is None


def test_only_the_host_seats_one_and_only_in_a_free_seat_and_once(world):
    host, program = make_table(world), online(world, rules="classic")
    friend = join(host)
    for stranger in (friend, Seated(world, make_player(), host.table_id), world.sit()):
        assert "Only the host" in ask_for(stranger, program)
    assert ask_for(host, program) == ask_for(host, program) == ""
    assert "all taken" in ask_for(host, online(world, rules="classic"))
    assert host.table.seat_of(program.pk) == 2


def test_it_plays_a_match_for_a_score_and_nothing_else(world):
    host = make_table(world, hands=2)
    everyone = [host, seat(host), seat(host)]
    play_out(world, host)
    tally = (program := everyone[1]).occupant.tally
    host.send("arrange")
    assert "Program" in frame(host.table, host.player)["gathering"]
    host.send("remove", seat=program.seat, label=program.occupant.label)
    assert program.claim is None
    assert seat(host, program.player.program).occupant.tally == tally != 0
    get_ready(everyone)
    play_out(world, host)
    assert [score.hands for score in match_of(host.table).scores] == [2, 2, 2]
    assert "Deep Green" in client_of(host.player).get(f"/matches/{host.table.hand.slug}/").text
    assert (Standing.objects.count(), Career.objects.count()) == (0, 0)
    assert set(Player.objects.programs().values_list("coins", "experience")) == {(0, 0)}


@pytest.mark.parametrize("choices", [{"way": "house"}, {"way": "third", "is_clumped": True}])
def test_its_command_can_follow_a_hand_that_only_a_private_table_has(world, choices):
    host = make_table(world, rate=5, **choices)
    program = seat(host)
    world.wait_for(lambda: host.table.stage is Stage.PLAYING)
    world.play([host, program], until=lambda state: state.turns >= 3)
    view = view_of(host.state, program.seat)
    sent = msgspec.json.decode(messages.encode(messages.sight_of(view)), type=messages.Sight)
    rebuilt = messages.view_from(sent)
    assert (rebuilt.rules, rebuilt.cards, rebuilt.history) == (view.rules, view.cards, view.history)


def test_it_gives_way_to_a_friend_and_takes_no_place_among_the_six(world):
    host = make_table(world, make_player("Ann"))
    program, friend = seat(host), join(host)
    waiters = [queue_up(host) for _ in range(4)]
    assert called(host.table)[0] == (waiters[0].player.nickname, program.player.nickname)
    take_turn(waiters[0])
    assert (program.seat, program.claim, friend.seat) == (None, None, 2)
    assert waiting(host.table) == [each.player.nickname for each in waiters[1:]]


def test_it_is_never_the_host_and_is_freed_when_the_last_person_goes(world):
    host = make_table(world)
    program = seat(host)
    host.disconnect()
    world.wait(20_000)
    assert match_of(host.table).acting_host_id == host.player.pk
    friend = join(host)
    host.leave()
    assert match_of(host.table).host_id == friend.player.pk
    friend.leave()
    assert (host.table.stage, program.claim) == (Stage.CLOSED, None)


def test_it_cannot_be_kept_at_a_table_that_does_not_play(world):
    host = make_table(world)
    world.wait(5000)
    program = seat(host)
    world.wait(PROGRAM_WAITS_MS - 1000)
    assert program.claim
    world.wait(1000)
    assert (program.claim, host.seat) == (None, 0)


def test_one_that_now_wants_rated_hands_is_told_to_leave_and_gets_none_until_it_has(world):
    program = online(world, rules="classic")
    seat(make_table(world), program)
    assert order_for(world, program).stays_for == ("classic",)
    online(world, program, rules="standard,classic", rated="1")
    assert order_for(world, program).stays_for == ()
    assert deal_rated(world) is None


@pytest.mark.parametrize("choices", [{}, {"way": "two", "mode": "two"}], ids=str)
def test_whatever_people_and_programs_do_a_person_is_seated_and_hosts(world, choices):
    random, host = Random(str(choices)), make_table(world, hands=3, **choices)
    people = [host, *(Seated(world, make_player(), host.table_id) for _ in range(2))]
    programs = [online(world, rules=",".join(RULE_SETS)) for _ in range(2)]
    everyone = [*people, *(Seated(world, each.player, host.table_id) for each in programs)]
    acts = [
        *[lambda who: [ask_for(each, random.choice(programs)) for each in people]] * 2,
        *[lambda who: world.finish(who.table_id, "easy"), lambda who: get_ready(everyone)] * 2,
        *[Seated.connect, Seated.leave] * 2,
        Seated.disconnect,
        lambda who: queue_up(who, who.player),
        lambda who: [take_turn(each) for each in people if each.table.on_bench(each.player.pk)],
        lambda who: who in people and who.send("sitout", on=True),
        lambda who: world.wait(random.choice([1000, 31_000])),
    ]
    for _ in range(100):
        with suppress(Refusal):
            random.choice(acts)(random.choice(everyone))
        if (table := host.table).stage is Stage.CLOSED:
            assert not Claim.objects.exists()
            table_id = make_table(world, host.player, hands=3, **choices).table_id
            for each in everyone:
                each.__init__(world, each.player, table_id)
            continue
        humans = {who.player_id for who in turns.humans(table)}
        assert {match_of(table).acting_host_id, *match_of(table).resting_ids} <= humans
        assert any(who.is_human for _seat, who in table.people())
        assert all(who.is_human for who in table.bench)
        assert list(audit.findings([table.id])) == []
