"""Reads a page of a board, and one player's place, in a fixed number of queries."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from leaderboard.boards import Board

PAGE_SIZE = 25


@dataclass(frozen=True)
class BoardRow:
    rank: int
    player: Player
    figure: int
    page: int


class Ranking:
    """Ranks a board's rows. Equal figures share a rank, and the older account is listed first."""

    def __init__(self, board: Board, now: datetime, among: Collection[int] | None = None) -> None:
        self.figure, self.player = board.figure, board.player
        self.rows = board.rows(now).values_list(board.player, board.figure)
        if among is not None:
            self.rows = self.rows.filter(**{f"{board.player}__in": among})
        left_out = Player.objects.off_the_boards(now)
        self.is_left_out = Q(**{f"{board.player}__in": left_out.values("pk")})
        # Counting an index and taking these few off is far quicker than testing every row.
        figure = Subquery(self._where(board.player, OuterRef("pk")).values(board.figure))
        self.left_out: dict[int, int] = {
            pk: theirs for pk, theirs in left_out.values_list("pk", figure) if theirs is not None
        }
        self.size = max(self.rows.count() - len(self.left_out), 0)

    def page(self, number: str | None) -> tuple[Page[int], list[BoardRow]]:
        page = Paginator(range(self.size), PAGE_SIZE).get_page(number)
        start = (page.number - 1) * PAGE_SIZE
        rows = self._slice(start, page.end_index())
        if not rows:
            return page, []
        players = Player.objects.in_bulk([player_id for player_id, _ in rows])
        places: list[BoardRow] = []
        rank = start + 1 - self._equals_before(*rows[0])
        for position, (player_id, figure) in enumerate(rows, start + 1):
            if places and figure != places[-1].figure:
                rank = position
            places.append(BoardRow(max(rank, 1), players[player_id], figure, page.number))
        return page, places

    def place_of(self, player: Player) -> BoardRow | None:
        own = list(self._where(self.player, player.pk))
        if not own or player.pk in self.left_out:
            return None
        [(_, figure)] = own
        ahead = self._where(f"{self.figure}__gt", figure).count()
        ahead -= sum(theirs > figure for theirs in self.left_out.values())
        position = ahead + self._equals_before(player.pk, figure)
        return BoardRow(ahead + 1, player, figure, position // PAGE_SIZE + 1)

    def _slice(self, start: int, stop: int) -> list[tuple[int, int]]:
        """Read some rows from the nearer end, since a database steps over all before an offset."""
        rows = self.rows.exclude(self.is_left_out).order_by(f"-{self.figure}", self.player)
        if start <= self.size - stop:
            return list(rows[start:stop])
        return list(rows.reverse()[self.size - stop : self.size - start])[::-1]

    def _equals_before(self, player_id: int, figure: int) -> int:
        equals = self._where(self.figure, figure).filter(**{f"{self.player}__lt": player_id})
        left_out = sum(theirs == figure and pk < player_id for pk, theirs in self.left_out.items())
        return equals.count() - left_out

    def _where(self, lookup: str, value: int | OuterRef) -> QuerySet[Any]:
        return self.rows.filter(**{lookup: value})
