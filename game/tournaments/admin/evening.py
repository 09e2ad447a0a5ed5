"""What the page of an evening shows one operator. The page and its live parts both read it here."""

from collections.abc import Hashable
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from accounts.models import Player
from game.realtime.attendance import online
from game.tournaments.admin import orders, results
from game.tournaments.models import Entry
from game.tournaments.views.field import Field
from game.tournaments.views.situation import Situation

ROWS_PER_PAGE = 100
MOST_SUGGESTED = 100


class EntryRow(NamedTuple):
    pk: int
    player_id: int | None
    name: str
    is_online: bool
    state: str
    orders: tuple[tuple[str, orders.Order], ...]
    score: int | None
    place: int | None
    prize: int


class Evening:
    def __init__(self, field: Field, operator: Player, page_number: str, now: datetime) -> None:
        self.field, self.tournament, self.operator = field, field.tournament, operator
        self.it = Situation(field, None, now)
        self.page = Paginator(results.entries_of(self.tournament), ROWS_PER_PAGE).get_page(
            page_number
        )
        self.orders = self._offered(orders.FOR_TOURNAMENT, self.tournament)

    @property
    def desk_key(self) -> Hashable:
        field, it = self.field, self.it
        counts = (field.remaining, field.checked_in, field.tables_playing, it.is_checking_in)
        return (field.progress, counts, self.orders, self.takes_walk_ins, self.bystanders)

    @property
    def entrants_key(self) -> Hashable:
        return (self.field.progress, self.page.number, self.page.paginator.num_pages, self.rows)

    @cached_property
    def takes_walk_ins(self) -> bool:
        has_a_bot = any(each.is_in and not each.player_id for each in self.field.ranked)
        has_room = self.tournament.is_open or (self.tournament.is_running and has_a_bot)
        return has_room and self.operator.has_perm(orders.RUN)

    @cached_property
    def bystanders(self) -> tuple[str, ...]:
        """Name those who are online and have not entered, so that nobody need type a name."""
        if not self.takes_walk_ins:
            return ()
        entered = self.tournament.field().exclude(player=None).values("player")
        here = Player.objects.filter(pk__in=online().values("player_id")).exclude(pk__in=entered)
        return tuple(here.order_by("-pk").values_list("nickname", flat=True)[:MOST_SUGGESTED])

    @cached_property
    def rows(self) -> tuple[EntryRow, ...]:
        entries = list(self.page)
        here = online().filter(player_id__in=[each.player_id for each in entries if each.player_id])
        online_ids = set(here.values_list("player_id", flat=True))
        return tuple(
            EntryRow(
                entry.pk,
                entry.player_id,
                entry.name,
                is_online=entry.player_id in online_ids,
                state=self._state_of(entry),
                orders=self._offered(orders.FOR_ENTRY, entry) if entry.player_id else (),
                score=None if entry.withdrawal else entry.score,
                place=entry.place,
                prize=entry.prize,
            )
            for entry in entries
        )

    def _state_of(self, entry: Entry) -> str:
        if self.field.tables.get(entry.pk) and not entry.removed_in:
            return _("In a deal")
        return results.state_of(entry) if entry.player_id else ""

    def _offered(
        self, among: dict[str, orders.Order], subject: object
    ) -> tuple[tuple[str, orders.Order], ...]:
        return tuple(
            (name, order)
            for name, order in among.items()
            if self.operator.has_perm(order.permission) and order.is_offered(subject)
        )
