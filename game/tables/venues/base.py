from abc import ABC, abstractmethod

from game.engine import Rules
from game.tables.state.draft import Draft
from game.tables.state.snapshot import Table


class Kind(ABC):
    escape_starts_autoplay = False
    most_unanswered_redeals: int | None = 2

    @abstractmethod
    def due_ms(self, table: Table) -> int | None:
        """When a table that waits for its next hand needs `prepare`."""

    @abstractmethod
    def prepare(self, draft: Draft) -> bool:
        """Do what is due between hands, and say whether to shuffle now."""

    @abstractmethod
    def leave(self, draft: Draft, seat: int) -> None:
        """A person leaves while no hand runs."""

    @abstractmethod
    def after_hand(self, draft: Draft) -> None:
        """A hand has been settled."""

    @abstractmethod
    def after_redeal(self, draft: Draft) -> None:
        """All passed, and the table is shuffling again."""

    @abstractmethod
    def get_ready(self, draft: Draft, seat: int) -> None:
        """A person asks for the next hand. May raise Refusal."""

    def may_deal(self, draft: Draft) -> bool:
        """The last check, in the deal's own transaction. To say no, end the shuffle."""
        return True

    def rules(self, table: Table) -> Rules:
        return table.setup.rules

    def is_gathering(self, table: Table) -> bool:
        """Whether strangers may be seated here now."""
        return False
