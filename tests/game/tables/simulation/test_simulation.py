import os

import pytest
from django.db import connection

from game.hands.models import Hand
from tests.game.tables.simulation.run import Simulation

FIRST, _, LAST = os.environ.get("DDZ_TEST_SEEDS", "1").partition("-")
HANDS = 100


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")  # its process was killed
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_no_fault_loses_a_hand_or_a_coin_or_charges_a_diligent_player(
    transactional_db, monkeypatch, caplog, seed
):
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA synchronous=OFF")  # crashes here are only simulated
    try:
        tally = Simulation(seed, monkeypatch).run(HANDS)
    except Exception as failure:
        failure.add_note(f"To see it again, run this test with DDZ_TEST_SEEDS={seed}")
        raise
    print(f"seed {seed}: {dict(sorted(tally.items()))}")
    assert tally["finished"] >= HANDS
    assert Hand.objects.filter(status="finished", rules__mode="two").exists()
    assert [record.exc_info for record in caplog.records if record.exc_info] == []
