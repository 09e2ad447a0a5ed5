"""The rows of the standings. Many people poll them and few change, so their HTML is kept."""

from functools import lru_cache
from typing import NamedTuple

from django.core.paginator import Page
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.tournaments.lifecycle import scoring
from game.tournaments.models import Entry
from game.tournaments.views.situation import Situation


class Row(NamedTuple):
    rank: int
    name: str
    avatar: str
    profile_id: int | None
    score: int | None  # none before the start
    prize: int
    table_id: str  # while the entrant plays
    has_medal: bool
    is_mine: bool
    is_out: bool
    is_below_the_line: bool
    is_last_through: bool


def rows(it: Situation, page: Page[Entry]) -> list[SafeString]:
    table_ids = dict(scoring.unscored(it.tournament).values_list("entry", "table_id"))
    cut_line, last_through = (it.cut_line, it.going_through) if it.is_running else (None, None)
    shown = (
        Row(
            rank=rank,
            name=entry.name,
            avatar=entry.avatar,
            profile_id=entry.profile_id,
            score=entry.score if it.tournament.started_at else None,
            prize=entry.prize,
            table_id=table_ids.get(entry.pk, ""),
            has_medal=entry.has_medal,
            is_mine=entry == it.entry,
            is_out=it.is_running and entry.place is not None,
            is_below_the_line=cut_line is not None and not entry.place and entry.score < cut_line,
            is_last_through=rank == last_through,
        )
        for rank, entry in enumerate(page, page.start_index())
    )
    return [_render(row, get_language()) for row in shown]


@lru_cache(maxsize=4096)
def _render(row: Row, language: str) -> SafeString:
    return render_to_string("tournaments/parts/row.html", {"row": row})
