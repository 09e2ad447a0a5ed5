"""Check-in, start now, pause and removal: the coins stay exact and the audit clean."""

from datetime import timedelta

import pytest

from accounts.refusals import Refusal
from game.tables.models import Claim
from game.tables.play import absence, commands
from game.tables.screen.viewer import Screen
from game.tournaments.lifecycle import advancing, directing, entries, scoring
from game.tournaments.models import Medals
from tests.game.tournaments.lifecycle.test_absence import sit_in_a_coin_hand
from tests.game.tournaments.simulation import HOUR_MS, assert_clean_audit, assert_complete, coins_of
from tests.support.players import make_player

MINUTE_MS = 60_000
TWO_STAGES = [{"rounds": 2}, {"rounds": 1}]


def club_night(sim, stages=({"rounds": 1},), **settings):
    """It starts in an hour, and check-in opens in half an hour."""
    usual = {"start": "once", "once_at": sim.now + timedelta(hours=1), "check_in_minutes": 30}
    usual |= {"most_players": 12, "prizes": "5 3 2", "prizes_follow_fees": True}
    return sim.open(stages, **usual | settings)


def under_way(sim, count, stages=TWO_STAGES):
    tournament = club_night(sim, stages)
    players = sim.enter(tournament, count)
    directing.start_now(sim.tables, tournament.pk)
    return tournament, players


def check_in(sim, tournament, players):
    return [entries.check_in(tournament.pk, player.pk, sim.now) for player in players]


def remove(sim, tournament, player):
    entry = player.entries.latest("pk")
    done = directing.remove(sim.tables, tournament.pk, entry.pk)
    assert_clean_audit()
    return done


def play_round(sim, tournament):
    for table_id in sim.next_round(tournament):
        sim.play_out(table_id)
    sim.advance(tournament)


def test_no_shows_are_refunded_and_the_prizes_are_the_others_fees(sim):
    tournament = club_night(sim, fee=101)
    players = sim.enter(tournament, 5)
    with pytest.raises(Refusal, match="not open"):
        check_in(sim, tournament, players[:1])
    sim.wait(30 * MINUTE_MS)
    assert check_in(sim, tournament, [*players[:3], players[0]]) == [True, True, True, False]
    with pytest.raises(Refusal, match="has signed up"):
        check_in(sim, tournament, [make_player()])
    walk_in = sim.enter(tournament, 1)
    sim.run_quickly(tournament)
    assert_complete(tournament, 4)
    assert coins_of(players[3:]) == [5000, 5000]
    assert sorted(coins_of(players[:3] + walk_in)) == [4899, 4899 + 80, 4899 + 121, 4899 + 203]
    assert_clean_audit()


def test_with_too_few_checked_in_everyone_is_refunded_once(sim):
    tournament = club_night(sim)
    players = sim.enter(tournament, 4)
    sim.wait(45 * MINUTE_MS)
    check_in(sim, tournament, players[:2])
    with pytest.raises(Refusal, match="2 can play"):
        directing.start_now(sim.tables, tournament.pk)
    assert tournament.field().count() == 4
    sim.advance(tournament)
    assert (tournament.status, coins_of(players)) == ("short", [5000] * 4)
    assert_clean_audit()


def test_an_outage_leaves_time_to_check_in_and_a_long_one_forgets_it(sim):
    tournament = club_night(sim)
    players = sim.enter(tournament, 3)
    sim.restart(HOUR_MS - 2 * MINUTE_MS)
    sim.advance(tournament)
    assert (tournament.status, tournament.due_at) == ("open", sim.now + timedelta(minutes=3))
    check_in(sim, tournament, players)
    sim.restart(2 * HOUR_MS)
    sim.advance(tournament)
    assert (tournament.status, tournament.field().filter(is_checked_in=True).count()) == ("open", 0)


def test_start_now_takes_all_before_check_in_opens_and_bots_complete_the_table(sim):
    tournament = club_night(sim, least_players=9, bots_complete_tables=True)
    sim.enter(tournament, 4)
    assert [directing.start_now(sim.tables, tournament.pk) for _ in range(2)] == [True, False]
    sim.run_quickly(tournament)
    assert_complete(tournament, 6)
    assert tournament.terms.prizes == (300, 180, 120)
    assert tournament.event.tournaments.count() == 1
    assert_clean_audit()


def test_a_pause_lets_the_round_finish_and_holds_the_next_across_a_restart(sim):
    tournament, players = under_way(sim, 3)
    (table_id,) = sim.next_round(tournament)
    assert [directing.pause(tournament.pk) for _ in range(2)] == [True, False]
    sim.play_out(table_id)
    sim.advance(tournament)
    for player in players:
        scoring.get_ready(tournament.pk, player.pk, 2, sim.now)
    sim.restart(2 * HOUR_MS)
    advancing.advance_all(sim.tables)
    sim.advance(tournament)
    assert (tournament.round, sim.table_ids(tournament)) == (2, [])
    assert_clean_audit()
    assert [directing.resume(sim.tables, tournament.pk) for _ in range(2)] == [True, False]
    advancing.advance_all(sim.tables)
    assert sim.table_ids(tournament) == []  # there is time to sit down
    sim.run_quickly(tournament)
    assert sum(coins_of(players)) == 15_000
    assert_clean_audit()


def test_a_pause_before_the_start_keeps_sign_up_and_check_in_open(sim):
    tournament = club_night(sim)
    players = sim.enter(tournament, 3)
    directing.pause(tournament.pk)
    sim.wait(3 * HOUR_MS)
    sim.advance(tournament)
    check_in(sim, tournament, players[:2])
    sim.enter(tournament, 1)
    with pytest.raises(Refusal, match="Start now"):
        directing.resume(sim.tables, tournament.pk)
    directing.start_now(sim.tables, tournament.pk)
    sim.run_quickly(tournament)
    assert_complete(tournament, 3)
    assert coins_of(players[2:]) == [5000]


def test_removal_before_the_start_refunds_and_bars_until_allowed(sim):
    tournament = sim.open(bots_fill=True, least_players=1)
    (player,) = sim.enter(tournament, 1)
    assert [remove(sim, tournament, player) for _ in range(2)] == [True, False]
    tournament.refresh_from_db()
    assert (coins_of([player]), tournament.due_at) == ([5000], None)
    with pytest.raises(Refusal, match="removed you"):
        sim.sign_up(tournament, player)
    assert directing.readmit(tournament.pk, player.entries.get().pk)
    sim.sign_up(tournament, player)
    assert coins_of([player]) == [4900]
    assert_clean_audit()


@pytest.mark.parametrize(
    ("moment", "count"),
    [("gathering", 4), ("seated", 3), ("dealt", 6), ("played", 3), ("scored", 4), ("paused", 3)],
)
def test_removal_at_any_moment(sim, moment, count):
    tournament, players = under_way(sim, count)
    player = players[0]
    if moment != "gathering":
        sim.next_round(tournament)
        table = sim.table_of(player)
    if moment == "dealt":
        sim.deal(table.id)
    if moment in ("played", "scored", "paused"):
        for table_id in sim.table_ids(tournament):
            sim.play_out(table_id, landlord=(own := table.seat_of(player.pk)), winner=own)
    if moment == "paused":
        directing.pause(tournament.pk)
    if moment in ("scored", "paused"):
        sim.advance(tournament)
    assert remove(sim, tournament, player)
    directing.resume(sim.tables, tournament.pk)
    play_round(sim, tournament)
    assert not Claim.objects.filter(player=player).exists()
    assert_clean_audit()
    sim.run_quickly(tournament)
    assert_complete(tournament, count)
    assert (player.entries.get().place, coins_of([player])) == (count, [4900])
    forfeited = 60 if count == 3 else 0
    assert sum(coins_of(players)) == 5000 * count - forfeited
    assert Medals.objects.get(player=player).tally == 0
    assert_clean_audit()


def test_someone_removed_in_mid_deal_cannot_take_the_seat_back(sim):
    tournament, (player, *_) = under_way(sim, 3)
    (table_id,) = sim.next_round(tournament)
    sim.connect(table_id, [player])
    screen = Screen(player.pk, sim.deal(table_id), "en")
    remove(sim, tournament, player)
    table = sim.change(table_id, absence.come_back, player_id=player.pk)
    take_over = commands.Autoplay(table.hand.autoplay_switch(screen.seat), on=False)
    table = sim.change(table_id, commands.carry_out, command=take_over, player_id=player.pk)
    assert sim.is_on_autoplay(player)
    assert tournament.get_absolute_url() in screen.update(table, sim.now_ms)
    play_round(sim, tournament)
    (table_id,) = sim.next_round(tournament)
    assert len(sim.tables.read(table_id).people()) == 2


def test_someone_removed_while_in_an_earlier_hand_finishes_it_and_is_not_called(sim):
    tournament = club_night(sim)
    player, *_ = sim.enter(tournament, 3)
    earlier = sit_in_a_coin_hand(sim, player)
    directing.start_now(sim.tables, tournament.pk)
    (table_id,) = sim.next_round(tournament)
    sim.deal(table_id)
    remove(sim, tournament, player)
    sim.play_out(earlier.id)
    sim.advance(tournament)
    assert Claim.objects.get(player=player).table_id is None
    assert_clean_audit()
    sim.run_quickly(tournament)
    assert_clean_audit()


def test_a_removed_finalist_wins_nothing_and_someone_who_is_out_stays_so(sim):
    tournament, _ = under_way(sim, 6, [{"rounds": 1}, {"rounds": 1}])
    play_round(sim, tournament)
    leader, *_, last = (entry.player for entry in tournament.field())
    with pytest.raises(Refusal, match="out already"):
        remove(sim, tournament, last)
    remove(sim, tournament, leader)
    sim.run_quickly(tournament)
    entry = leader.entries.get()
    assert (entry.place, entry.prize, entry.has_medal, coins_of([leader])) == (3, 0, False, [4900])
    assert_clean_audit()


@pytest.mark.parametrize("is_cancelled", [True, False])
def test_with_everyone_removed_it_plays_out_or_is_cancelled(sim, is_cancelled):
    tournament, players = under_way(sim, 4, [{"format": "knockout"}, {"rounds": 1}])
    sim.deal(sim.next_round(tournament)[0])
    for player in players:
        remove(sim, tournament, player)
    if is_cancelled:
        directing.cancel(sim.tables, tournament.pk)
    sim.run_quickly(tournament)
    assert coins_of(players) == [5000 if is_cancelled else 4900] * 4
    assert not Claim.objects.exists()
    assert_clean_audit()
