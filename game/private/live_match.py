"""The match that a private table is playing: its code, host, watchers and scores so far."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any

import msgspec
from msgspec.structs import replace

from accounts.models import Player
from game.private import score_sheet
from game.private.score_sheet import Score
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Occupant, Table, as_venue_state


class NamedPlayer(msgspec.Struct, frozen=True):
    player_id: int
    name: str


class GivingWay(StrEnum):
    IN_TURN = "turn"
    LOSER = "loser"


class Match(msgspec.Struct, frozen=True):
    """The table's `venue_state`. A match is `hands` long, and the next starts from zero."""

    code: str
    host_id: int
    hands: int
    hands_played: int = 0
    stored_id: int | None = None  # of its PastMatch, once a hand is played
    scores: tuple[Score, ...] = ()  # a copy of the ledger's, since a screen makes no query
    removed_ids: tuple[int, ...] = ()
    deputy_id: int | None = None  # has the host's powers while the host is away
    is_paused: bool = False
    is_paused_by_site: bool = False  # for maintenance
    allows_watching: bool = True
    watcher_ids: tuple[int, ...] = ()  # 0 stands for all who are not logged in
    asker_ids: tuple[int, ...] = ()  # who have asked for an absent player's seat, until a deal
    declined_ids: tuple[int, ...] = ()  # those of them to whom the host said no
    named: tuple[NamedPlayer, ...] = ()  # the watchers, and all who have a score
    house_seat: int | None = None  # of the bot that is always the landlord

    # Taking turns. The queue itself is the table's bench.
    giving_way: GivingWay = GivingWay.IN_TURN
    seated_order: tuple[int, ...] = ()  # whoever has played longest without a rest comes first
    giver_id: int | None = None  # who gives way by that rule, until someone has
    resting_ids: tuple[int, ...] = ()  # who sit the next hand out
    called_ms: int = 0  # when someone was last called, other than by the end of a hand
    missed_calls: tuple[int, ...] = ()  # a player's id for each call in a row that went unanswered

    @property
    def is_over(self) -> bool:
        return self.hands_played >= self.hands

    @property
    def acting_host_id(self) -> int:
        return self.deputy_id or self.host_id

    def name_of(self, player_id: int) -> str:
        return next((person.name for person in self.named if person.player_id == player_id), "")

    def people(self, ids: Iterable[int]) -> tuple[NamedPlayer, ...]:
        return tuple(NamedPlayer(pk, self.name_of(pk)) for pk in ids)

    def points_of(self, who: Occupant) -> int:
        """Give the score with which this person or bot goes into the next hand."""
        for score in () if self.is_over else self.scores:
            if (score.player_id, score.bot_number) == (who.player_id, who.bot_number):
                return score.points
        return 0


_VOIDED = Match(code="", host_id=0, hands=1)  # a table that was voided for damage has none


def match_of(table: Table) -> Match:
    return msgspec.json.decode(table.venue_state, type=Match | None) or _VOIDED


def update(draft: Draft, **changes: Any) -> None:
    draft.update(venue_state=as_venue_state(replace(match_of(draft.table), **changes)))


def refresh_names(draft: Draft) -> None:
    match = match_of(draft.table)
    ids = [*match.watcher_ids, *(score.player_id for score in match.scores if score.player_id)]
    names = Player.objects.filter(pk__in=ids).order_by("pk").values_list("pk", "nickname")
    update(draft, named=tuple(NamedPlayer(*each) for each in names))


def count_hand(draft: Draft) -> None:
    match, hand = match_of(draft.table), draft.table.hand
    assert hand
    waiter_ids = [who.player_id for who in draft.table.bench if who.player_id]
    stored_id = score_sheet.add_hand(
        match.stored_id, hand.id, hands_planned=match.hands, waiter_ids=waiter_ids
    )
    update(draft, stored_id=stored_id, hands_played=match.hands_played + 1)
    _copy_scores(draft, stored_id)


def hand_over(draft: Draft, giver_id: int, taker_id: int) -> None:
    """Move a person's hands to another. A final score stands, so after one nothing moves."""
    match = match_of(draft.table)
    if match.stored_id and not match.is_over:
        score_sheet.hand_over(match.stored_id, giver_id, taker_id)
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
    scores = score_sheet.scores_of(match.stored_id) if match.stored_id else ()
    if any(score.hands is None for score in match.scores):
        scores = tuple(replace(score, hands=None) for score in scores)
    is_seat_wrong = any(who.tally != match.points_of(who) for _seat, who in table.occupants())
    if match.scores != scores or is_seat_wrong:
        yield "shows other scores than its match's hands add up to"


def _copy_scores(draft: Draft, stored_id: int) -> None:
    update(draft, scores=score_sheet.scores_of(stored_id))
    refresh_names(draft)
    show_on_seats(draft)
