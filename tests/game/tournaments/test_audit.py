from datetime import timedelta

import pytest
from django.db.models import F

from accounts.coins import ledger
from game import audit
from game.tables.models import Claim
from game.tournaments.models import Entry, Medals, Seat, Tournament


def pay_again(sim):
    winner = Entry.objects.get(place=1).player_id
    ledger.transfer(
        source_id=None, target_id=winner, amount=200, reason="prize", key="again", now=sim.now
    )


def hold_someone(sim):
    entry = Entry.objects.first()
    Claim.objects.create(player=entry.player, tournament=entry.tournament)


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (pay_again, "belongs to no tournament entry"),
        (hold_someone, "but is not playing in it"),
        (lambda sim: Entry.objects.update(fee=101), "a fee of 100 in the ledger, not 101"),
        (lambda sim: Entry.objects.update(prize=5), "a prize of 0 in the ledger, not 5"),
        (lambda sim: Tournament.objects.update(status="cancelled"), "a refund of 0"),
        (lambda sim: Entry.objects.update(score=F("score") + 1), "do not follow from its hands"),
        (lambda sim: Seat.objects.update(points=1), "has 1 for round 1"),
        (lambda sim: Seat.objects.filter(seat=0).delete(), "seated 2 of 3 in round 1"),
        (lambda sim: Medals.objects.update(tally=1), "medals do not match"),
    ],
)
def test_the_audit_finds(sim, spoil, finding):
    tournament = sim.open()
    sim.enter(tournament, 3)
    sim.run_quickly(tournament)
    spoil(sim)
    assert finding in "\n".join(audit.findings())


def test_the_audit_finds_a_player_who_could_sit_elsewhere(sim):
    tournament = sim.open()
    sim.enter(tournament, 3)
    sim.advance(tournament)
    Claim.objects.first().delete()
    assert "is free to sit elsewhere" in "".join(audit.findings())


def test_a_recent_audit_leaves_out_only_tournaments_that_ended_before(sim):
    tournament = sim.open()
    sim.enter(tournament, 3)
    sim.run_quickly(tournament)
    Entry.objects.update(fee=101)
    assert len(list(audit.findings(since=tournament.ended_at))) == 3
    assert list(audit.findings(since=tournament.ended_at + timedelta(seconds=1))) == []
