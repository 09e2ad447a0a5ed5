"""Signing up, withdrawing, starting and calling off, and what each does to the coins."""

from datetime import timedelta

import pytest

from accounts.auth import deletion
from accounts.coins import ledger, statement
from accounts.models import FOR_GOOD, Player
from accounts.refusals import Refusal
from game.hands.models import Hand
from game.pages import coins
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.models import Claim, TableRow
from game.tables.play import ending, interventions
from game.tables.runtime import upkeep
from game.tables.seating import claims
from game.tournaments.lifecycle import advancing, directing, entries, starting
from game.tournaments.models import Entry, Medals, Tournament
from tests.game.tournaments.simulation import assert_clean_audit, assert_complete, coins_of
from tests.support.players import make_player

Status = Tournament.Status


def timed(sim, minutes=10, **settings):
    return sim.open(start="once", once_at=sim.now + timedelta(minutes=minutes), **settings)


def test_repeated_clicks_take_and_refund_one_fee_each_time(sim):
    tournament, player = sim.open(), make_player()
    for _ in range(2):
        assert sim.sign_up(tournament, player) == sim.sign_up(tournament, player)
        assert coins_of([player]) == [4900]
        entries.withdraw(tournament.pk, player.pk, sim.now)
        entries.withdraw(tournament.pk, player.pk, sim.now)
        assert coins_of([player]) == [5000]
    assert_clean_audit()
    line = coins.statement_lines(player, list(statement.rows_of(player)))[0]
    assert (line.change, line.detail, line.url) == (100, "Test Cup", tournament.get_absolute_url())


@pytest.mark.parametrize(
    ("settings", "who", "why"),
    [
        ({}, {"coins": 99}, "Needs 100 coins"),
        ({"least_level": 2}, {}, "Needs level 2"),
        ({}, {"banned_until": FOR_GOOD}, "cannot play"),
        ({}, {"coins_held": True}, "at stake"),
    ],
)
def test_a_refused_sign_up_says_why_and_leaves_nothing(sim, settings, who, why):
    with pytest.raises(Refusal, match=why):
        sim.sign_up(sim.open(**settings), make_player(**who))
    assert not Entry.objects.exists()


def test_a_full_or_started_tournament_takes_nobody_and_lets_nobody_go(sim):
    tournament = timed(sim)
    players = sim.enter(tournament, 3)
    with pytest.raises(Refusal, match="is full"):
        sim.enter(tournament, 1)
    sim.advance(tournament)
    with pytest.raises(Refusal, match="has closed"):
        sim.enter(tournament, 1)
    with pytest.raises(Refusal, match="too late"):
        entries.withdraw(tournament.pk, players[0].pk, sim.now)
    with pytest.raises(claims.Busy):
        rooms.sit(sim.tables, players[0], Room.objects.first())
    with pytest.raises(Refusal, match="present tournament"):
        sim.sign_up(sim.open(), players[0])


def test_it_starts_when_full_and_whoever_just_missed_it_joins_the_next(sim):
    tournament = sim.open()
    sim.enter(tournament, 2)
    sim.advance(tournament)
    assert tournament.status == Status.OPEN
    sim.enter(tournament, 1)
    sim.advance(tournament)
    following = sim.sign_up(tournament, make_player()).tournament
    assert (tournament.status, following.status) == (Status.RUNNING, Status.OPEN)


def test_bots_wait_from_the_first_sign_up_and_never_play_by_themselves(sim):
    tournament = sim.open(least_players=1, most_players=6, bots_fill=True, bot_wait_s=9)
    (leaver,) = sim.enter(tournament, 1)
    entries.withdraw(tournament.pk, leaver.pk, sim.now)
    sim.advance(tournament)
    assert (tournament.status, tournament.due_at) == (Status.OPEN, None)
    first_at = sim.now
    for _ in range(2):
        sim.enter(tournament, 1)
        sim.wait(2000)
    sim.advance(tournament)
    assert tournament.started_at == first_at + timedelta(seconds=9)
    assert len({entry.name for entry in tournament.field()}) == 6


def test_a_fee_counts_against_relief_until_the_start(sim):
    tournament = sim.open(fee=4800)
    player = sim.enter(tournament, 3)[0]
    with pytest.raises(Refusal, match="entry fee"):
        coins.claim_relief(player.pk, sim.now)
    sim.advance(tournament)
    assert coins.claim_relief(player.pk, sim.now).amount == 1000


def test_too_few_players_are_all_refunded(sim):
    tournament = timed(sim)
    players = sim.enter(tournament, 2)
    sim.advance(tournament)
    entries.withdraw(tournament.pk, players[0].pk, sim.now)
    assert (tournament.status, coins_of(players)) == (Status.SHORT, [5000, 5000])
    assert_clean_audit()


def test_a_cancelled_tournament_stops_its_hands_and_refunds_even_those_who_were_out(sim):
    tournament = sim.open([{"rounds": 1}, {"rounds": 1}], most_players=4, prizes="4 3 2 1")
    players = sim.enter(tournament, 4)
    sim.play_out(*sim.next_round(tournament))
    sim.deal(*sim.next_round(tournament))
    assert [directing.cancel(sim.tables, tournament.pk) for _ in range(2)] == [True, False]
    assert coins_of(players) == [5000] * 4
    assert not Claim.objects.exists()
    assert Hand.objects.latest("pk").status == Hand.Status.VOID
    assert_clean_audit()


def test_whoever_is_in_another_tournament_or_banned_at_the_start_is_refunded(sim):
    first, second = timed(sim), timed(sim, 11, most_players=5)
    busy = sim.enter(first, 3)[0]
    sim.sign_up(second, busy)
    banned = sim.enter(second, 4)[0]
    Player.objects.filter(pk=banned.pk).update(banned_until=FOR_GOOD)
    sim.advance(first)
    sim.advance(second)
    assert (second.field_size, coins_of([busy, banned])) == (3, [4900, 5000])
    assert claims.whereabouts(busy.pk) == first.get_absolute_url()
    assert_clean_audit()


def test_one_that_is_no_longer_full_goes_on_waiting(sim):
    tournament = sim.open()
    Player.objects.filter(pk=sim.enter(tournament, 3)[0].pk).update(banned_until=FOR_GOOD)
    sim.advance(tournament)
    assert (tournament.status, tournament.due_at) == (Status.OPEN, None)


def test_hands_move_points_and_experience_but_no_coins(sim):
    stages = [{"format": "knockout", "rounds": 2, "survivors": 1, "base": 7, "base_rise": 5}]
    tournament = sim.open(stages, fee=0, prizes="", challenge=True)
    players = sim.enter(tournament, 3)
    for base in (7, 12):
        table = sim.play_out(*sim.next_round(tournament), landlord=0, winner=0)
        rules = table.hand.state.rules
        assert (rules.mode, rules.rate, rules.challenge, rules.reveal) == ("tournament", base, 1, 0)
    sim.advance(tournament)
    assert coins_of(players) == [5000] * 3
    assert sum(player.experience for player in players) == 20
    scores = {entry.player_id: entry.score for entry in tournament.field()}
    assert scores == {person.player_id: person.tally for _, person in table.people()}


def test_whoever_is_out_is_free_at_once_but_cannot_delete_the_account_yet(sim):
    tournament = sim.open([{"rounds": 1}, {"rounds": 1}], most_players=4, prizes="40 30 20 10")
    sim.enter(tournament, 4)
    sim.play_out(*sim.next_round(tournament))
    sim.advance(tournament)
    loser = tournament.entries.get(place=4).player
    assert claims.whereabouts(loser.pk) is None
    with pytest.raises(Refusal, match="wait until it ends"):
        deletion.delete_account(loser.pk, sim.now)
    ledger.hold_purses([loser.pk])  # as if he had gone on to a coin room
    sim.run_quickly(tournament)
    assert coins_of([loser]) == [4910]
    ledger.release_purses([loser.pk])
    deletion.delete_account(loser.pk, sim.now)
    tallies = Medals.objects.order_by("-tally").values_list("tally", flat=True)
    assert list(map(Medals.counts, tallies)) == [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert_clean_audit()


def test_a_void_table_scores_nothing_and_the_tournament_goes_on(sim):
    tournament = sim.open([{"rounds": 2}])
    sim.enter(tournament, 3)
    sim.change(sim.deal(*sim.next_round(tournament)).id, ending.void)
    sim.advance(tournament)
    assert (tournament.round, {entry.score for entry in tournament.field()}) == (2, {1000})
    sim.run_quickly(tournament)
    assert_complete(tournament, 3)
    assert_clean_audit()


@pytest.mark.parametrize("remedy", ["void", "cancel", "outlast"])
def test_a_damaged_or_vanished_table_strands_nobody(sim, remedy):
    tournament = sim.open([{"rounds": 2}])
    sim.enter(tournament, 3)
    (table_id,) = sim.next_round(tournament)
    if remedy == "outlast":
        sim.play_out(table_id)
        sim.restart(2 * upkeep.CLOSED_TABLES_KEPT_MS)
        upkeep.clear_closed_tables(sim.tables)
    TableRow.objects.update(state="{")
    if remedy == "void":
        interventions.void(sim.tables, table_id, "")
    elif remedy == "cancel":
        directing.cancel(sim.tables, tournament.pk)
    sim.run_quickly(tournament)
    assert not Claim.objects.exists()
    assert_clean_audit()


def test_tables_of_bots_alone_play_faster(sim):
    tournament = sim.open(least_players=1, most_players=6, bots_fill=True)
    sim.enter(tournament, 1)
    tables = map(sim.tables.read, sim.next_round(tournament))
    pauses = {len(table.people()): table.setup.pace.bot_pause_ms for table in tables}
    assert pauses == {1: 1000, 0: 100}


def test_a_tournament_that_fails_holds_up_no_other(sim, monkeypatch, caplog):
    broken, sound = sim.open(), sim.open()
    sim.enter(broken, 3)
    sim.enter(sound, 3)
    start = starting.start
    monkeypatch.setattr(
        starting, "start", lambda it, *rest: 1 / (it != broken) and start(it, *rest)
    )
    advancing.advance_all(sim.tables)
    assert list(Tournament.objects.filter(status=Status.RUNNING)) == [sound]
    assert f"tournament {broken.slug} failed" in caplog.text
    monkeypatch.undo()
    sim.advance(broken)
    assert broken.status == Status.RUNNING
