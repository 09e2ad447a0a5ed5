"""Private tables: seats, the host, and the score."""

import pytest

from accounts.auth import deletion
from accounts.models import FOR_GOOD, Player, Transfer
from accounts.refusals import Refusal
from game.hands.models import Hand, HandSeat
from game.private.live_match import match_of
from game.private.venue import PAUSE_MS, PrivateVenue
from game.tables.models import TableRow
from game.tables.play import commands
from game.tables.seating import claims
from game.tables.state.snapshot import Stage
from tests.accounts.support import NOON, client_of
from tests.game.private.support import frame, join, make_table
from tests.game.tables.world import Seated
from tests.support.news import words
from tests.support.players import make_player


def play_next_hand(world, people):
    for person in people:
        person.ready()
    world.wait_for(lambda: people[0].table.running_hand)
    world.play(people)


def scores(table):
    return [occupant.tally for _, occupant in table.occupants()]


def test_a_match_keeps_a_score_and_moves_no_coins_or_experience(world):
    host = make_table(world, hands=2, rate=1000)
    people = [host, join(host), join(host)]
    for _ in range(2):
        assert not match_of(host.table).is_over
        play_next_hand(world, people)
    deltas = [
        sum(HandSeat.objects.filter(seat=n).values_list("delta", flat=True)) for n in range(3)
    ]
    assert [each.occupant.tally for each in host.table.outcomes] == deltas
    assert match_of(host.table).is_over
    assert set(Player.objects.values_list("coins", "experience")) == {(5000, 0)}
    assert not Transfer.objects.filter(reason="hand").exists()

    play_next_hand(world, people)
    last = HandSeat.objects.filter(hand=Hand.objects.latest("pk")).order_by("seat")
    assert scores(host.table) == [seat.delta for seat in last], "a new match starts from zero"


@pytest.mark.parametrize(
    ("mode", "wild"), [("happy", "rank"), ("classic", "card"), ("tournament", "none")]
)
def test_any_rule_set_is_played_with_the_bots_that_the_host_adds(world, mode, wild):
    host = make_table(world, mode=mode, wild=wild, four_with_two="on", play_s=45)
    world.wait(20_000)
    assert host.table.seats[1:] == (None, None), "no bot comes by itself"
    host.send("addbot", seat=1, level="easy")
    host.send("addbot", seat=2, level="normal")
    while not host.table.hands_played:
        play_next_hand(world, [host])
    rules = Hand.objects.latest("pk").rules
    assert (rules["mode"], rules["wild"], rules["four_with_two"]) == (mode, wild, True)
    assert rules["guided_auto"]
    assert host.table.setup.pace.play_ms == 45_000
    assert [who.bot_level for who in host.table.seats] == ["", "easy", "normal"]


def test_only_the_host_arranges_seats_and_only_between_hands(world):
    host = make_table(world)
    friend = join(host)
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("addbot", seat=2, level="easy")
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("remove", seat=0, label=host.occupant.label)
    host.send("addbot", seat=1, level="easy")
    assert friend.seat == 1, "a bot takes nobody's seat"
    host.send("addbot", seat=2, level="easy")
    world.wait_for(lambda: host.table.running_hand)
    with pytest.raises(Refusal, match="between hands"):
        host.send("remove", seat=1, label=friend.occupant.label)


def test_a_room_has_no_host(world):
    with pytest.raises(commands.Malformed):
        world.sit().send("addbot", seat=1, level="easy")


def test_someone_removed_stays_out_and_a_late_click_removes_nobody_else(world):
    host = make_table(world)
    pest = join(host)
    click = {"seat": 1, "label": pest.occupant.label}
    host.send("remove", **click)
    assert (pest.seat, pest.claim) == (None, None)
    with pytest.raises(Refusal, match="removed you"):
        join(host, pest.player)
    friend = join(host)
    host.send("remove", **click)
    assert friend.seat == 1


def test_the_role_passes_on_and_a_leaver_keeps_the_score(world):
    host = make_table(world)
    people = [host, join(host), join(host)]
    play_next_hand(world, people)
    score = host.occupant.tally
    host.leave()
    assert match_of(host.table).host_id == people[1].player.pk
    assert join(host, host.player).occupant.tally == score != 0


def test_a_host_may_be_away_for_minutes_to_invite_people(world):
    host = make_table(world)
    host.disconnect()
    world.wait(PrivateVenue.absent_after_ms - 1000)
    assert host.seat == 0
    world.wait(2000)
    assert (host.table.stage, host.claim) == (Stage.CLOSED, None)


def test_nobody_has_two_seats(world):
    host, elsewhere = make_table(world), world.sit()
    with pytest.raises(claims.Busy):
        join(host, elsewhere.player)
    with pytest.raises(claims.Busy):
        make_table(world, elsewhere.player)
    assert join(host, host.player).table.seats[1:] == (None, None)


def test_a_full_table_seats_nobody(world):
    host = make_table(world)
    join(host), join(host)
    with pytest.raises(Refusal, match="all taken"):
        join(host, make_player())


def watch(host, player):
    host.world.servers[0].connect(player and player.pk, host.table_id)


def test_watchers_are_named_and_the_host_can_shut_them_out(world):
    host, reader = make_table(world), make_player("<Reader>")
    friend = join(host)
    watch(host, reader), watch(host, None)
    shown = frame(host.table, friend.player)["watchers"]
    assert [each in shown for each in ("2 watching", "&lt;Reader&gt;", "not logged in")] == [
        True
    ] * 3
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("allowwatching", on=False)
    host.send("say", text="a secret")
    assert "a secret" in frame(host.table, reader)["talk"]
    host.send("allowwatching", on=False)
    assert list(frame(host.table, reader)) == list(frame(host.table)) == ["go"]
    assert "Reader" not in frame(host.table, host.player)["watchers"]
    host.send("allowwatching", on=True)
    world.servers[0].disconnect(reader.pk, host.table_id)
    assert "1 watching" in frame(host.table, friend.player)["watchers"]


def test_the_names_of_a_deleted_leaver_and_watcher_are_forgotten(world):
    host, watcher = make_table(world), make_player("Gone Watcher")
    leaver = join(host, make_player("Gone Leaver"))
    play_next_hand(world, [host, leaver, join(host)])
    leaver.leave()
    watch(host, watcher)
    for player in (leaver.player, watcher):
        assert player.nickname.encode() in bytes(host.table.venue_state)
        deletion.delete_account(player.pk, NOON)
    assert "Gone" not in TableRow.objects.get().state


def test_someone_removed_cannot_read_on_and_is_told_why(world, pages):
    host = make_table(world)
    pest = join(host)
    host.send("remove", seat=1, label=pest.occupant.label)
    assert list(frame(host.table, pest.player)) == ["go"]
    page = client_of(pest.player).get(f"/tables/{host.table_id}/", follow=True).text
    assert ("The host has removed you" in page, 'id="talk"' in page) == (True, False)


def test_a_deputy_has_the_role_while_the_host_is_away(world):
    host = make_table(world)
    friend = join(host)
    host.disconnect()
    world.wait(9000)
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("addbot", seat=2, level="easy")
    world.wait(1000)
    assert friend.send("addbot", seat=2, level="easy").seats[2]
    host.connect()
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("remove", seat=2, label="bot")


def test_a_deputy_can_free_the_hosts_seat_but_not_shut_the_host_out(world):
    host = make_table(world)
    friend = join(host)
    host.disconnect()
    world.wait(10_000)
    friend.send("remove", seat=0, label=host.occupant.label)
    assert (host.seat, join(friend, host.player).seat) == (None, 0)


def test_the_host_can_replace_a_bot_though_the_others_are_ready(world):
    host = make_table(world)
    friend = join(host)
    host.send("addbot", seat=2, level="easy")
    while not host.table.hands_played:
        play_next_hand(world, [host, friend])
    friend.ready()
    assert 'value="arrange"' in frame(host.table, host.player)["result"]
    host.send("arrange")
    shown = frame(host.table, host.player)
    assert ('value="remove"' in shown["gathering"], 'value="remove"' in shown["removal-2"]) == (
        False,
        True,
    )
    host.send("remove", seat=2, label="bot")
    host.send("addbot", seat=2, level="master")
    play_next_hand(world, [host, friend])
    assert host.table.occupant(2).bot_level == "master"
    assert "Next hand" in frame(host.table, host.player)["result"]


def test_two_unanswered_deals_pause_the_match_with_its_scores(world):
    host = make_table(world)
    people = [host, join(host), join(host)]
    play_next_hand(world, people)
    before = scores(host.table)
    for person in people:
        person.ready()
    world.wait_for(lambda: match_of(host.table).is_paused, step_ms=5000)
    assert "paused" in frame(host.table, host.player)["gathering"]
    assert TableRow.objects.get().due_ms == host.table.since_ms + PAUSE_MS
    assert (host.table.stage, scores(host.table)) == (Stage.WAITING, before)
    play_next_hand(world, people)
    match = match_of(host.table)
    assert (match.hands_played, match.is_paused) == (2, False)


def test_the_final_score_has_whoever_left_and_a_new_match_starts_from_zero(world):
    host = make_table(world, hands=2)
    friend, leaver = join(host), join(host, make_player("Early"))
    play_next_hand(world, [host, friend, leaver])
    score = leaver.occupant.tally
    leaver.leave()
    late = join(host)
    play_next_hand(world, [host, friend, late])
    final = frame(host.table, friend.player)
    assert f"Early left 1 hand {score}" in words(final["result"])
    host.ready()
    assert frame(host.table, host.player)["gathering"].count(">0 pts<") == 3
    still = frame(host.table, friend.player)
    assert [still[name] for name in ("result", "seat-1")] == [final["result"], final["seat-1"]]


def test_nobody_waits_for_someone_who_has_pressed_leave(world):
    host = make_table(world)
    friend, _ = join(host), join(host)
    world.wait_for(lambda: host.table.running_hand)
    friend.leave()
    assert host.state.autoplay == (False, True, False)


def test_the_host_hands_an_absent_seat_and_its_score_to_a_watcher(world, pages, client):
    host = make_table(world)
    _, absent = people = [join(host), join(host)]
    play_next_hand(world, [host, *people])
    score, click = absent.occupant.tally, {"seat": 2, "label": absent.occupant.label}
    invitation = f"/tables/{host.table_id}/join/"
    assert 'name="ask"' not in client.get(invitation).text
    absent.disconnect()
    assert 'name="ask"' in client.get(invitation).text
    assert client.post(invitation, {"ask": ""}).url == f"/tables/{host.table_id}/"
    newcomer = Seated(world, Player.objects.latest("pk"), host.table_id)
    with pytest.raises(Refusal, match="no longer watching"):
        host.send("handover", to=newcomer.player.pk, **click)
    newcomer.connect()
    Player.objects.filter(pk=newcomer.player.pk).update(banned_until=FOR_GOOD)
    with pytest.raises(Refusal, match="no longer watching"):
        host.send("handover", to=newcomer.player.pk, **click)
    Player.objects.update(banned_until=None)
    absent.connect()
    with pytest.raises(Refusal, match="back at the table"):
        host.send("handover", to=newcomer.player.pk, **click)
    absent.disconnect()
    host.send("arrange")
    assert 'value="handover"' in frame(host.table, host.player)["gathering"]
    host.send("handover", to=newcomer.player.pk, **click)
    assert (newcomer.seat, newcomer.occupant.tally, absent.claim) == (2, score, None)
    play_next_hand(world, [host, people[0], newcomer])
    assert host.table.hands_played == 2


def test_a_request_for_a_seat_is_put_to_the_host_and_can_be_declined(world, pages):
    host, asker = make_table(world), make_player("<Asker>")
    friend, absent = join(host), join(host, make_player("Absent"))
    world.wait_for(lambda: host.table.running_hand)
    absent.disconnect()
    for _tap in range(2):
        client_of(asker).post(f"/tables/{host.table_id}/join/", {"ask": ""})
    watch(host, asker)

    def request_for(player):
        return words(frame(host.table, player)["seat-request"])

    assert "Seat wanted" in frame(host.table, host.player)["watchers"]
    assert (request_for(host.player), request_for(asker).count("has asked")) == ("", 1)
    world.finish(host.table_id)
    assert "Let them replace Absent" in request_for(host.player)
    assert "&lt;Asker&gt;" in frame(host.table, host.player)["seat-request"]
    assert request_for(friend.player) == ""
    absent.connect()
    assert request_for(host.player) == "", "there is no seat to give"
    absent.disconnect()
    with pytest.raises(Refusal, match="Only the host"):
        friend.send("decline", asker=asker.pk)
    host.send("decline", asker=asker.pk)
    assert (request_for(host.player), "did not give" in request_for(asker)) == ("", True)


def test_a_seat_can_be_asked_for_beside_a_free_one_only_if_it_has_a_score(world, pages, client):
    host = make_table(world)
    invitation, friend = f"/tables/{host.table_id}/join/", join(host)
    host.disconnect()
    assert client.post(invitation, {"ask": ""}).url == invitation
    assert not Player.objects.filter(is_guest=True).exists()
    host.connect()
    play_next_hand(world, [host, friend, third := join(host)])
    third.leave()
    friend.disconnect()
    assert 'name="ask"' in client.get(invitation).text
    busy = client_of(world.sit().player).post(invitation, {"ask": ""}, follow=True)
    assert ("You already have a seat" in busy.text, match_of(host.table).asker_ids) == (True, ())
