"""The rows of the standings. Many people look at them and few change, so their HTML is kept."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.tournaments.models import Entry
from game.tournaments.views.field import Entrant, Field
from game.tournaments.views.situation import Situation

ROWS_PER_PAGE = 50


class StandingsRow(NamedTuple):
    rank: int
    name: str
    avatar: str
    profile_id: int | None
    score: int | None  # none before the start
    prize: int
    table_id: str  # while the entrant plays
    has_medal: bool
    entry_id: int
    is_out: bool
    is_below_the_line: bool
    is_last_through: bool
    is_removed: bool
    is_checked_in: bool  # only before the start


class Sheet:
    """One page of the standings, as anybody sees it."""

    def __init__(
        self, field: Field, page_number: str | None, now: datetime, size: int = ROWS_PER_PAGE
    ) -> None:
        self.page: Page[Entrant] = Paginator(field.ranked, size).get_page(page_number)
        self.rows = _rows(Situation(field, None, now), self.page)
        self.key = hash((self.rows, self.page.number, self.page.paginator.num_pages))

    def own_row(self, it: Situation) -> int | None:
        """Give the id of the viewer's entry, if it is on this page."""
        return it.entry.pk if it.entry and page_of(it) == self.page.number else None

    def context(self, it: Situation) -> dict[str, object]:
        own = self.own_row(it)
        rows = (_render(row, row.entry_id == own, get_language()) for row in self.rows)
        return {"page_obj": self.page, "own_page": page_of(it), "rows": rows}


def page_of(it: Situation) -> int | None:
    return it.rank and (it.rank - 1) // ROWS_PER_PAGE + 1


def _rows(it: Situation, page: Page[Entrant]) -> tuple[StandingsRow, ...]:
    shown = ("bot_number", "player__nickname", "player__avatar", "player__deleted_at")
    entries = Entry.objects.select_related("player").only(*shown).in_bulk([e.pk for e in page])
    tournament = it.tournament
    cut_line = tournament.cut_line if tournament.is_running else None
    last_through = it.going_through if tournament.is_running else None
    return tuple(
        StandingsRow(
            rank=rank,
            name=entries[each.pk].name,
            avatar=entries[each.pk].avatar,
            profile_id=entries[each.pk].profile_id,
            score=each.score if tournament.started_at else None,
            prize=each.prize,
            table_id=it.field.tables.get(each.pk, "") if each.is_in else "",
            has_medal=bool(tournament.medal_worth(each.place, each.removed_in)),
            entry_id=each.pk,
            is_out=tournament.is_running and not each.is_in,
            is_below_the_line=cut_line is not None and each.is_in and each.score < cut_line,
            is_last_through=rank == last_through,
            is_removed=bool(each.removed_in),
            is_checked_in=tournament.is_open and bool(each.is_checked_in),
        )
        for rank, each in enumerate(page, page.start_index())
    )


@lru_cache(maxsize=4096)
def _render(row: StandingsRow, is_mine: bool, language: str) -> SafeString:
    return render_to_string("tournaments/parts/row.html", {"row": row, "is_mine": is_mine})
