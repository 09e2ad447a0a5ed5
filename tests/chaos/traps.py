"""Runs `ddz` with traps, which kill it at moments too short to hit from outside.

A test sets one by making a file named for the moment, in the folder DDZ_TEST_TRAPS. The process
writes what it was doing into that file, and sends itself SIGKILL.
"""

import json
import os
import signal
import sys
import threading
from pathlib import Path

MOMENTS = (
    "move_written",  # in its transaction, before the commit
    "move_committed",  # and not yet published
    "deal_written",
    "coins_paid",  # in the settlement's transaction, before experience and statistics
    "settlement_committed",
)
_springing = threading.Lock()  # or a second thread could empty the file just before the kill


def spring(moment, **evidence):
    trap = Path(os.environ["DDZ_TEST_TRAPS"], moment)
    if trap.exists():
        with _springing:
            trap.write_text(json.dumps(evidence))
            os.kill(os.getpid(), signal.SIGKILL)


def install():
    from django.db import transaction

    from accounts.coins import ledger
    from game.tables.state import store

    save, pay_out = store.save, ledger.pay_out

    def trapped_save(table, actions, outlook, now_ms, is_rearranged):
        save(table, actions, outlook, now_ms, is_rearranged)
        if not (hand := table.hand):
            return
        evidence = {"hand": hand.slug, "actions": hand.action_count}
        if actions:
            spring("move_written", **evidence)
            moment = "settlement_committed" if table.outcomes else "move_committed"
            # Callbacks run in order, and the service adds the one that publishes after this.
            transaction.on_commit(lambda: spring(moment, **evidence))
        elif table.since_ms == now_ms and not hand.action_count:
            spring("deal_written", **evidence)

    def trapped_pay_out(reference, *arguments):
        players = pay_out(reference, *arguments)
        spring("coins_paid", hand=reference)
        return players

    store.save, ledger.pay_out = trapped_save, trapped_pay_out


def install_in_tournaments():
    """Each springs before its step is committed, but for `break_begun`."""
    from django.db import transaction

    from game.tournaments.lifecycle import entries, rounds, scoring

    def after(module, name, sequel):
        step = getattr(module, name)
        setattr(module, name, lambda *arguments: (step(*arguments), sequel(*arguments))[0])

    def round_ended(tournament, now):
        spring("round_ended")
        transaction.on_commit(lambda: spring("break_begun"))

    def paid(entry, reason, now):
        if reason == "prize" and entry.prize:
            spring("prize_paid")

    after(rounds, "seat_round", lambda *arguments: spring("round_seated"))
    after(scoring, "end_round", round_ended)
    after(entries, "pay", paid)


if __name__ == "__main__":
    import django

    from ddz_site.cli import main

    if "serve" in sys.argv:
        django.setup()
        install()
        install_in_tournaments()
    main()
