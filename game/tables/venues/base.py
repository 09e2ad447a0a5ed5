from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.refusals import Refusal
from game.engine import Rules
from game.hands.models import Hand
from game.hands.venues import HandVenue
from game.tables.fragment import Fragment
from game.tables.models import TableRow
from game.tables.seating import seats
from game.tables.state.changing import Draft
from game.tables.state.command import Command
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Closure, Table


class Venue(HandVenue, ABC):
    """All that can differ between kinds of table.

    Its templates, in FOLDER/table/, may extend page, away, seat, result, account or interval.
    """

    why_stay: StrOrPromise = ""  # what leaving a hand costs, if it is more than an escape

    allows_typing = False
    takes_randomness = True  # from the players' browsers, into each deal
    escape_starts_autoplay = False
    leaving_starts_autoplay = False
    names_watchers = False  # in `Table.links`, with 0 for those who are not logged in
    outlasts_maintenance = False  # or else it closes instead of dealing
    most_unanswered_redeals: int | None = 2
    commands: tuple[type[Command], ...] = ()  # that its tables take, besides those of all tables

    # Between hands.

    @abstractmethod
    def due_ms(self, table: Table) -> int | None:
        """Say when a table that waits for its next hand needs `prepare`."""

    @abstractmethod
    def prepare(self, draft: Draft) -> bool:
        """Do what is due, and say whether to shuffle now."""

    @abstractmethod
    def leave(self, draft: Draft, seat: int) -> None:
        """Let a person go while no hand runs."""

    def leave_bench(self, draft: Draft, player_id: int) -> None:
        """Let go someone who waits for a seat, at any stage."""
        seats.leave_bench(draft, player_id)

    def get_ready(self, draft: Draft, seat: int) -> None:
        """Note that a person asks for the next hand. May raise Refusal."""
        draft.update_occupant(seat, ready_since_ms=draft.now_ms)

    def seat_program(self, draft: Draft, player_id: int, program: Player) -> None:
        """Give a free seat to a program that this player has chosen. May raise Refusal."""
        raise Refusal(_("Only the host of a private table can do that."))

    def is_gathering(self, table: Table) -> bool:
        """Say whether strangers may be seated here now."""
        return False

    def may_walk_away(self, table: Table) -> bool:
        """Say whether to leave now would free the seat, and cost nothing."""
        return self.is_gathering(table)

    def look_again(self, draft: Draft) -> None:
        """Review a table that is gathering with nothing due. It is called every few seconds."""
        return

    def keep_seats(self, draft: Draft) -> None:
        """Give those who have gone time to come back, from now, during maintenance."""
        return

    # The deal.

    def seed(self, table: Table) -> str:
        """Give the seed to deal from. A venue that has its own takes no randomness."""
        return table.next_seed

    def seat_labels(self, table: Table) -> list[str]:
        """Name the seats for the shuffle's proof."""
        return [occupant.label for _seat, occupant in table.occupants()]

    def may_deal(self, draft: Draft) -> bool:
        """Make the last check, in the deal's own transaction. To say no, end the shuffle."""
        return True

    def rules(self, table: Table) -> Rules:
        return table.setup.rules

    def after_deal(self, draft: Draft, hand: Hand) -> None:
        """Act on a hand that has just been stored, in the same transaction."""
        return

    # The end of a hand.

    @abstractmethod
    def after_hand(self, draft: Draft) -> None:
        """Act on a hand that has just been settled, in the same transaction."""

    @abstractmethod
    def after_redeal(self, draft: Draft) -> None:
        """Act once all have passed, and the table is shuffling again."""

    def after_unanswered_redeals(self, draft: Draft) -> None:
        """Act once nobody has answered in `most_unanswered_redeals` deals."""
        seats.close(draft, Closure.UNANSWERED)

    def faults(self, table: Table) -> Iterable[str]:
        """Check an open table for the audit. Each finding ends a sentence about the table."""
        return ()

    # The screen.

    def why_not_watch(self, table: Table, player_id: int | None) -> StrOrPromise | None:
        """Say why a viewer who has no seat may not watch, if so."""
        return None

    def home_path(self, table: Table) -> str:
        """Say where a player goes whom an operator has removed from the table."""
        return reverse("lobby")

    def after_report(self, draft: Draft) -> None:
        """Act on a process's report of who is connected."""
        return

    def named_ids(self, table: Table) -> list[int]:
        """List the players whose nicknames are copied into `venue_state`."""
        return []

    def refresh_names(self, draft: Draft) -> None:
        """Copy those nicknames again, after someone has been renamed or deleted."""
        return

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        return {}

    def away_context(self, table: Table) -> dict[str, object]:
        return {}

    def setup_allowing(self, option: str) -> Setup | None:
        """Name a place of this venue whose rules have this option, for a refusal to point to."""
        return None

    def setup_of_damaged(self, row: TableRow) -> Setup:
        """Stand in for the setup of a table whose snapshot cannot be read."""
        return Setup(row.pk, row.pk, Rules.of("classic"))

    def details(self, table: Table) -> Hashable:
        """Give what its result, account and interval.html have as `it.details`."""
        return None

    def fragments(self, scene: Scene) -> dict[str, Fragment]:
        """Build live parts of its own, which its page.html places as `parts.NAME`."""
        return {}
