"""Writes a table's hands and hand-overs to the match's ledger, and shows what they add up to."""

from collections.abc import Iterator

from game.private import ledger
from game.private.match import match_of, refresh_names, update
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Table


def count_hand(draft: Draft) -> None:
    match, hand = match_of(draft.table), draft.table.hand
    assert hand
    stored_id = ledger.add_hand(match.stored_id, hand.id, hands_planned=match.hands)
    update(draft, stored_id=stored_id, hands_played=match.hands_played + 1)
    _copy_scores(draft, stored_id)


def hand_over(draft: Draft, giver_id: int, taker_id: int) -> None:
    """Move a person's hands to another. A final score stands, so after one nothing moves."""
    match = match_of(draft.table)
    if match.stored_id and not match.is_over:
        ledger.hand_over(match.stored_id, giver_id, taker_id)
        _copy_scores(draft, match.stored_id)


def begin_next_match(draft: Draft) -> None:
    update(draft, hands_played=0, stored_id=None, scores=())
    refresh_names(draft)


def show_on_seats(draft: Draft) -> None:
    match = match_of(draft.table)
    for seat, who in draft.table.occupants():
        draft.update_occupant(seat, tally=match.points_of(who))


def faults(table: Table) -> Iterator[str]:
    match = match_of(table)
    scores = ledger.scores_of(match.stored_id) if match.stored_id else ()
    is_seat_wrong = any(who.tally != match.points_of(who) for _seat, who in table.occupants())
    if match.scores != scores or is_seat_wrong:
        yield "shows other scores than its match's hands add up to"


def _copy_scores(draft: Draft, stored_id: int) -> None:
    update(draft, scores=ledger.scores_of(stored_id))
    refresh_names(draft)
    show_on_seats(draft)
