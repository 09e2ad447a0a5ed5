"""Whoever may no longer come loses neither a hand nor a coin."""

from accounts.models import Player
from game.hands.models import Hand
from game.realtime.clock import as_datetime
from game.tables.runtime import upkeep
from game.tournaments.jobs import refund_outsiders
from game.tournaments.lifecycle import entries
from tests.support.club import enrol, set_site
from tests.support.events import open_tournament
from tests.support.players import make_player


def test_auto_play_finishes_the_hand_and_it_is_no_escape(world):
    leaver, *staying = world.lead()
    for person in staying:
        enrol(person.player)
    set_site(door="approval")
    upkeep.unseat_outsiders(world.tables)
    version = leaver.table.version
    upkeep.unseat_outsiders(world.tables)
    assert leaver.table.version == version
    assert list(leaver.state.autoplay) == [seat == leaver.seat for seat in range(3)]
    leaver.disconnect()
    world.wait(12_000)
    assert leaver.occupant.absence.escapes == 0
    world.finish(leaver.table_id)
    assert Hand.objects.get().status == "finished"
    assert [bool(each.claim) for each in (leaver, *staying)] == [False, True, True]
    assert not Player.objects.filter(coins_held=True).exists()


def test_a_sign_up_is_withdrawn_and_its_fee_returned(world):
    now = as_datetime(world.now_ms)
    tournament, guest, player = open_tournament(now=now), make_player(is_guest=True), make_player()
    for each in (guest, player):
        entries.sign_up(tournament.pk, each.pk, now)
    set_site(door="registered")
    refund_outsiders(as_datetime(world.now_ms))
    assert [entry.player for entry in tournament.field()] == [player]
    assert Player.objects.get(pk=guest.pk).coins == 5000
