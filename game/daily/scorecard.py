"""One player's day: a tile for each deal, the score, and the place."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from game.daily import days, scores
from game.daily.choosing import DEALS
from game.daily.models import Attempt, DealSet


@dataclass(frozen=True)
class Tile:
    number: int
    attempt: Attempt | None
    share: Fraction | None

    @property
    def percent(self) -> float:
        return scores.as_percent(self.share or Fraction())

    @property
    def grade(self) -> int:
        """The third of the field that it is in, from 0 at the bottom to 2 at the top."""
        return min(int(3 * (self.share or 0)), 2)


class Scorecard:
    def __init__(self, deal_set: DealSet, player_id: int | None, now: datetime) -> None:
        self.field = scores.Scores(deal_set, now, player_id)
        self.places = self.field.places()
        self.own_score = next((each for each in self.places.shown if each.who == player_id), None)
        own = days.attempts_of(player_id).filter(deal__in=deal_set.deals)
        # Of several tries at a deal in the archive, the first is shown.
        latest_first = own.select_related("deal", "hand").order_by("-hand_id")
        first = {attempt.deal.number: attempt for attempt in latest_first}
        self.tiles = [self._tile(number, first.get(number)) for number in range(1, DEALS + 1)]
        self._shares = [tile.share for tile in self.tiles if tile.share is not None]

    @property
    def played(self) -> int:
        return len(self._shares)

    @property
    def next(self) -> Tile | None:
        return next((tile for tile in self.tiles if tile.share is None), None)

    @property
    def place(self) -> int | None:
        return self.own_score.place if self.own_score else None

    @property
    def percent(self) -> float:
        """The score that earned the place; without one, the mean of the deals played."""
        if self.own_score and self.place:
            return self.own_score.percent
        return scores.as_percent(sum(self._shares) / Fraction(self.played or 1))

    @property
    def squares(self) -> str:
        return "".join("⬜" if tile.share is None else "🟥🟨🟩"[tile.grade] for tile in self.tiles)

    @property
    def second_looks(self) -> list[int]:
        return [tile.number for tile in self.tiles if tile.attempt and tile.attempt.is_second_look]

    def _tile(self, number: int, attempt: Attempt | None) -> Tile:
        if attempt is None or attempt.points is None:
            return Tile(number, attempt, None)
        return Tile(number, attempt, self.field.share_of(attempt))
