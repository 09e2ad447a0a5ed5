"""What a finished hand adds to its players' careers."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from django.utils import timezone

from accounts.models import Player, Task, by_key
from accounts.progress import gains
from game.engine import Rules, Settlement, State
from game.engine.rules import Wild
from game.engine.stakes import Cause
from game.hands import newcomers
from game.hands.models import Career, HandSeat, permille

FIGURES = [field.name for field in Career._meta.fields if not field.primary_key]
ALSO_ON_THE_PLAYER = ("uncounted_coins", "uncounted_experience")


def record_hand(
    state: State,
    settlement: Settlement,
    players: Mapping[int, Player],
    seats: Sequence[HandSeat],
    *,
    venue_scope: Task.Scope | None,
    now: datetime,
) -> None:
    """Count a hand for its people, by seat. Call it in the settlement, with them locked."""
    scope = scope_of(state.rules, venue_scope)
    gained = [
        gains.Gain(player, seats[seat].experience, _events(state, settlement, seat))
        for seat, player in players.items()
    ]
    gains.report(gained, scope=scope, now=now)
    stored = by_key.read(Career, (player.pk for player in players.values()))
    careers = {seat: stored.get(p.pk) or Career(player_id=p.pk) for seat, p in players.items()}
    is_for_coins = state.purses is not None
    newcomers.mark_seats(seats, players, careers, state.rules if is_for_coins else None, now)
    for seat, player in players.items():
        add_result(careers[seat], seats[seat], scope, now, is_for_coins=is_for_coins)
        _copy_uncounted(careers[seat], player)
    kept = [careers[seat] for seat, player in players.items() if player.is_active]
    by_key.update((career for career in kept if career.pk in stored), FIGURES)
    Career.objects.bulk_create(career for career in kept if career.pk not in stored)


def _copy_uncounted(career: Career, player: Player) -> None:
    if any(getattr(career, name) != getattr(player, name) for name in ALSO_ON_THE_PLAYER):
        for name in ALSO_ON_THE_PLAYER:
            setattr(player, name, getattr(career, name))
        by_key.update([player], ALSO_ON_THE_PLAYER)


def add_result(
    career: Career, seat: HandSeat, scope: str, now: datetime, *, is_for_coins: bool
) -> int | None:
    """Count one hand, in memory. The audit builds each career again in the same way.

    Returns what it added to the day's and the week's coins, if it bears on them.
    """
    won = int(bool(seat.has_won))
    career.hands += 1
    career.wins += won
    by_role = career.results.setdefault(str(scope), {"landlord": [0, 0], "farmer": [0, 0]})
    tally = by_role["landlord" if seat.is_landlord else "farmer"]
    tally[0] += 1
    tally[1] += won
    career.streak = career.streak + 1 if won else 0
    career.best_streak = max(career.best_streak, career.streak)
    if won:
        career.best_multiplier = max(career.best_multiplier, seat.multiplier)
    coins = seat.delta if is_for_coins else 0
    career.coins_won += coins
    if seat.newcomer_stake is not None:
        result = newcomers.Result(now, bool(won), coins, seat.experience, seat.newcomer_stake)
        coins -= newcomers.add_result(career, result)
    career.win_permille = permille(
        career.wins - career.uncounted_wins, career.hands - career.uncounted_hands
    )
    if not (is_for_coins or coins):
        return None
    career.day, career.day_coins = _total(career.day, career.day_coins, day_of(now), coins)
    career.week, career.week_coins = _total(career.week, career.week_coins, week_of(now), coins)
    return coins


def day_of(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


def week_of(moment: datetime) -> date:
    day = day_of(moment)
    return day - timedelta(days=day.weekday())


def _total(kept: date | None, total: int, period: date, coins: int) -> tuple[date, int]:
    if kept is None or kept < period:
        return period, coins
    # Neither a clock that is behind nor a change of time zone brings yesterday back.
    return kept, total + coins


def scope_of(rules: Rules, venue_scope: Task.Scope | None) -> Task.Scope:
    """Say what a hand counts as. Only the coin rooms are told apart by their rules."""
    if venue_scope:
        return venue_scope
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
