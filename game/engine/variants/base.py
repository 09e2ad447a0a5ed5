from abc import ABC, abstractmethod

from game.engine.stakes import Bill, Factor
from game.engine.state import Question, State


class Variant(ABC):
    timeouts_to_autoplay = 2
    has_timed_deal = False
    shows_face_up_card = True
    concedes_cards = False

    @abstractmethod
    def next_question(self, state: State) -> Question:
        """Says who is asked what, before the first lead."""

    @abstractmethod
    def factors(self, state: State) -> list[Factor]:
        """Itemises the multiplier so far."""

    def apply_limits(self, state: State, bill: Bill) -> None:
        bill.limit_to_purses(state.purses)

    def conceded(self, state: State) -> int:
        """Says how many cards a farmer may still hold and have won, by the auction so far."""
        return 0

    def stars(self, times: tuple[int, ...], winners: tuple[int, ...]) -> tuple[int, ...] | None:
        """Awards stars by seat for those multipliers, in a mode that has stars."""
        return None

    def reveal_times(self, dealt: int) -> int | None:
        """Says what revealing after `dealt` cards of the deal is worth, if it is allowed then."""
        return None
