import pytest

from accounts.models import FOR_GOOD, Player
from game import engine
from game.engine import Action, Do
from game.hands.models import Hand
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.models import Claim, TableRow
from game.tables.play import absence, deadlines, interventions, moves
from game.tables.seating import claims
from game.tables.state.snapshot import Stage
from game.tournaments.lifecycle import scoring
from tests.game.tournaments.simulation import assert_clean_audit, assert_complete, coins_of


class Trio:
    """Three people at the one table of a long tournament."""

    def __init__(self, sim):
        self.sim, self.tournament = sim, sim.open([{"rounds": 6}], play_s=300, auction_s=300)
        self.players = sim.enter(self.tournament, 3)
        self.me, *self.others = self.players

    def deal(self, connected=None):
        (self.table_id,) = self.sim.next_round(self.tournament)
        self.sim.connect(self.table_id, connected or self.players)
        table = self.sim.deal(self.table_id)
        self.seat = table.seat_of(self.me.pk)
        return table

    def finish(self, **how):
        return self.sim.play_out(self.table_id, **how)

    def drop_out(self):
        self.sim.connect(self.table_id, self.others)
        self.sim.tick_until(
            self.table_id, lambda table: table.occupant(self.seat).absence.is_counted
        )

    def take_over(self):
        self.sim.connect(self.table_id, self.players)
        self.sim.change(self.table_id, moves.set_autoplay, seat=self.seat, on=False)

    def act(self, seat, do, **details):
        return self.sim.change(self.table_id, moves.perform, action=Action(seat, do, **details))


@pytest.fixture
def trio(sim):
    return Trio(sim)


def test_a_table_deals_once_all_are_there_and_waits_only_so_long(sim, trio):
    for connected, wait_ms in ((trio.players, 1000), (trio.others, 11_000)):
        sim.advance(trio.tournament)
        due_ms = trio.tournament.due_at.timestamp() * 1000
        assert trio.deal(connected).since_ms == pytest.approx(due_ms + wait_ms, abs=1)
        trio.finish()


def test_one_timeout_starts_auto_play_which_carries_over_until_the_player_takes_over(sim, trio):
    table = trio.deal()
    while table.hand.state.waiting[0] != trio.seat:
        table = trio.act(table.hand.state.waiting[0], Do.PASS)
    trio.act(trio.seat, Do.BID, points=3)
    sim.tick(trio.table_id)
    assert sim.is_on_autoplay(trio.me)
    trio.finish()
    trio.deal()
    assert [sim.is_on_autoplay(player) for player in trio.players] == [True, False, False]
    trio.take_over()
    trio.finish()
    trio.deal()
    assert not sim.is_on_autoplay(trio.me)


def test_a_farmer_who_has_left_pays_for_both(sim, trio):
    trio.deal()
    sim.change(trio.table_id, absence.leave, player_id=trio.me.pk)
    landlord = (trio.seat + 1) % 3
    trio.finish(landlord=landlord, winner=landlord)
    sim.advance(trio.tournament)
    winner, partner, absentee = trio.tournament.field()
    assert (absentee.player, partner.score) == (trio.me, 1000)
    assert winner.score - 1000 == 1000 - absentee.score > 0


def test_one_absence_over_many_deals_is_one_escape_and_nobody_waits_for_the_absent(sim, trio):
    trio.deal()
    trio.drop_out()
    for _ in range(4):
        trio.finish()
        sim.advance(trio.tournament)
        assert trio.deal(trio.others).since_ms < trio.tournament.due_at.timestamp() * 1000 + 2000
        sim.wait(30_000)
        deadlines.tick(sim.tables, trio.table_id)
        me = sim.occupant(trio.me)
        assert (me.absence.earlier_escapes, me.absence.escapes, sim.is_on_autoplay(trio.me)) == (
            1,
            0,
            True,
        )


def test_four_escapes_in_a_row_lock_the_player_until_the_end(sim, trio):
    for _ in range(4):
        trio.deal()
        assert claims.whereabouts(trio.me.pk) != "/locked/"
        trio.take_over()
        trio.drop_out()
        trio.finish()
    for _ in range(2):
        assert claims.whereabouts(trio.me.pk) == "/locked/"
        trio.deal()
        assert sim.occupant(trio.me).absence.is_locked
        assert sim.is_on_autoplay(trio.me)
        trio.finish()
    sim.advance(trio.tournament)
    assert_complete(trio.tournament, 3)
    assert_clean_audit()


def test_a_deal_without_an_escape_starts_the_count_again(sim, trio):
    for escapes in (3, 0, 3):
        trio.deal()
        for _ in range(escapes):
            trio.drop_out()
            trio.take_over()
        trio.finish()
    trio.deal()
    assert (
        sim.occupant(trio.me).absence.earlier_escapes,
        sim.occupant(trio.me).absence.is_locked,
    ) == (3, False)


def test_a_lock_that_an_operator_lifts_stays_lifted(sim, trio):
    trio.deal()
    for _ in range(4):
        trio.take_over()
        trio.drop_out()
    trio.finish()
    assert Claim.objects.filter(is_locked=True).update(is_locked=False) == 1
    trio.deal()
    assert (
        sim.occupant(trio.me).absence.earlier_escapes,
        sim.occupant(trio.me).absence.is_locked,
    ) == (0, False)


def test_the_third_deal_has_a_landlord_even_if_everyone_is_away(sim, trio):
    trio.deal()
    for player in trio.players:
        sim.change(trio.table_id, absence.leave, player_id=player.pk)
    table = sim.tick_until(trio.table_id, lambda table: table.hand.state.landlord is not None)
    assert [hand.rules["forced_landlord"] for hand in Hand.objects.order_by("pk")] == [0, 0, 1]
    assert table.hand.state.autoplay == (True, True, True)
    assert [person.absence.earlier_escapes for _, person in table.people()] == [1, 1, 1]


def test_a_player_who_is_banned_plays_on_by_auto_play(sim, trio):
    trio.deal()
    trio.finish()
    Player.objects.filter(pk=trio.me.pk).update(banned_until=FOR_GOOD)
    trio.deal(trio.others)
    assert sim.is_on_autoplay(trio.me)


def test_whoever_only_waits_at_another_table_is_taken_from_it(sim, trio):
    waiting_at = rooms.sit(sim.tables, trio.me, Room.objects.first())
    trio.deal()
    assert sim.tables.read(waiting_at).stage is Stage.CLOSED
    assert (sim.table_of(trio.me).id, sim.is_on_autoplay(trio.me)) == (trio.table_id, False)


def test_a_damaged_table_elsewhere_holds_up_nobody_else(sim, trio):
    broken = rooms.sit(sim.tables, trio.me, Room.objects.first())
    TableRow.objects.filter(pk=broken).update(state="{", version=99)
    assert trio.deal(trio.others).hand.state.autoplay[trio.seat]
    interventions.void(sim.tables, broken, "")
    sim.advance(trio.tournament)
    assert (sim.table_of(trio.me).id, sim.is_on_autoplay(trio.me)) == (trio.table_id, False)


def sit_in_a_coin_hand(sim, player):
    table_id = rooms.sit(sim.tables, player, Room.objects.first())
    sim.connect(table_id, [player])
    return sim.deal(table_id)


@pytest.mark.parametrize("rounds_missed", [0, 2])
def test_a_coin_hand_is_finished_first_with_auto_play_in_the_tournament(sim, trio, rounds_missed):
    coin_table = sit_in_a_coin_hand(sim, trio.me)
    for _ in range(rounds_missed):
        trio.deal(trio.others)
        trio.finish(landlord=(trio.seat + 1) % 3, winner=(trio.seat + 1) % 3)
    assert trio.deal(trio.others).hand.state.autoplay[trio.seat]
    assert sim.table_of(trio.me).id == coin_table.id
    assert_clean_audit()

    ended = sim.play_out(coin_table.id, landlord=0, winner=0)
    sim.advance(trio.tournament)
    me = sim.occupant(trio.me)
    assert (sim.table_of(trio.me).id, sim.is_on_autoplay(trio.me)) == (trio.table_id, False)
    assert (me.absence.earlier_escapes, me.absence.escapes, me.absence.is_counted) == (0, 0, False)
    assert coins_of([trio.me]) == [4900 + engine.settle(ended.hand.state).deltas[0]]
    assert_clean_audit()


def test_a_coin_hand_may_outlast_the_whole_tournament(sim, trio):
    coin_table = sit_in_a_coin_hand(sim, trio.me)
    sim.run_quickly(trio.tournament)
    assert_complete(trio.tournament, 3)
    assert sim.table_of(trio.me).id == coin_table.id
    assert_clean_audit()


def test_a_break_ends_once_every_person_is_ready_for_that_round(sim, trio):
    trio.deal()
    trio.finish()
    tournament = trio.tournament
    sim.advance(tournament)
    full_break = tournament.due_at
    for player, next_round in zip([*trio.players, trio.me], (3, 2, 2, 2), strict=True):
        tournament.refresh_from_db()
        assert tournament.due_at == full_break > sim.now
        scoring.get_ready(tournament.pk, player.pk, next_round, sim.now)
    tournament.refresh_from_db()
    assert tournament.due_at == sim.now
