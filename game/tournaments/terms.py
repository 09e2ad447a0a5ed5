"""What a player signs up to. Each tournament stores it as JSON, so a new field needs a default."""

from dataclasses import dataclass, replace

from game.tables.state.setup import Setup
from game.tournaments.core import planning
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
    check_in_s: int = 0
    bots_complete_tables: bool = False
    prizes_follow_fees: bool = False

    def field_for(self, people: int) -> int:
        """Give the size of the field, once bots have joined these people."""
        if self.bots_fill:
            return self.most_players
        wanted = planning.whole_tables(people) if self.bots_complete_tables else people
        return min(wanted, self.most_players)

    def for_field(self, size: int) -> "Terms":
        if not self.prizes_follow_fees:
            return self
        return replace(self, prizes=planning.shared_out(size * self.fee, self.prizes[:size]))

    def prize_for(self, place: int) -> int:
        return self.prizes[place - 1] if place <= len(self.prizes) else 0
