"""What a player signs up to. Each tournament stores it as JSON, so a new field needs a default."""

from dataclasses import dataclass

from game.tables.state.setup import Setup
from game.tournaments.core.standings import StageTerms


@dataclass(frozen=True, kw_only=True)
class Terms:
    setup: Setup  # of its tables, but for each round's base
    least_players: int
    most_players: int
    least_level: int
    fee: int
    prizes: tuple[int, ...]
    bots_fill: bool
    bot_wait_s: int
    break_s: int
    starting_score: int
    stages: tuple[StageTerms, ...]

    def prize_for(self, place: int) -> int:
        return self.prizes[place - 1] if place <= len(self.prizes) else 0
