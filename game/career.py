"""What a finished hand adds to its players' careers."""

from collections.abc import Mapping
from datetime import datetime

from accounts import progress
from accounts.models import Player, Task
from game.engine import Rules, Settlement, State
from game.engine.rules import Wild
from game.engine.stakes import Cause
from game.models import Venue


def record_hand(
    state: State,
    settlement: Settlement,
    players: Mapping[int, Player],
    *,
    venue: Venue,
    experience: Mapping[int, int],
    now: datetime,
) -> None:
    """Call inside the settlement, with the players locked. Both mappings go by seat."""
    if venue is Venue.PRIVATE:
        return
    for seat, player in players.items():
        progress.report(
            player,
            experience=experience[seat],
            events=_events(state, settlement, seat),
            scope=scope_of(state.rules),
            now=now,
        )


def scope_of(rules: Rules) -> Task.Scope:
    return Task.Scope(rules.mode) if rules.wild is Wild.NONE else Task.Scope.WILD


def _events(state: State, settlement: Settlement, seat: int) -> dict[str, int]:
    has_won = settlement.has_won(seat)
    plays = [event.play for event in state.history if event.play and event.seat == seat]
    is_spring = any(f.cause in (Cause.SPRING, Cause.ANTI_SPRING) for f in settlement.factors)
    return {
        Task.Goal.PLAY: 1,
        Task.Goal.WIN: has_won,
        Task.Goal.LANDLORD_WIN: has_won and seat == settlement.landlord,
        Task.Goal.BOMB: sum(bool(play.combination.power) for play in plays),
        Task.Goal.SPRING: has_won and is_spring,
        Task.Goal.THREE_STARS: settlement.stars is not None and settlement.stars[seat] == 3,
    }
