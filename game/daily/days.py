"""A day's life: its deals are prepared, played once by each person, and at last made public."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.errands import stand_aside
from accounts.models import Player
from game import slugs
from game.bots import Level
from game.daily import choosing
from game.daily.models import Attempt, DailySettings, Day, DayDeal, DealSet, Viewing
from game.engine import settle
from game.hands import storing
from game.hands.careers import day_of
from game.hands.models import Hand, HandAction, HandSeat
from game.thinking.pool import Kind, pool
from game.thinking.worker import Unavailable

VENUE = "daily"
CHOOSING_LIMIT_S = 120
# Of an open day's attempts. Each of these can change until the day closes.
OUT_OF_THE_FIELD = (
    Q(player__is_guest=True)
    | Q(player__deleted_at__isnull=False)
    | Q(player__is_off_the_boards=True)
)


def prepare(
    when: date,
    now: datetime,
    choices: Iterable[choosing.Choice] = (),
    *,
    is_for_guests: bool = False,
) -> None:
    """Choose and store one set. Raises Unavailable, also if this process is choosing it already.

    If two processes do so at once, one's deals are thrown away.
    """
    stored = DayDeal.objects.filter(day=when, is_for_guests=is_for_guests)
    if stored.exists():
        return
    choices = choices or _choose(when, is_for_guests)
    with transaction.atomic():
        Day.objects.get_or_create(pk=when)
        if (day := lock(when)).is_closed or stored.exists():
            return
        for number, choice in enumerate(choices, 1):
            deal = day.deals.create(
                is_for_guests=is_for_guests, number=number, seed=choice.seed, seat=choice.seat
            )
            for level, played in choice.by_level.items():
                _store_bots_attempt(deal, level, played, now)


def prepare_tomorrow(now: datetime) -> None:
    """Prepare both sets, if anyone has played today. Elsewhere the first visitor waits for one."""
    today = day_of(now)
    is_played = Attempt.objects.filter(deal__day=today, player__isnull=False).exists()
    if is_played and DailySettings.current().is_on:
        with suppress(Unavailable):  # the next round tries again
            for is_for_guests in (False, True):
                prepare(today + timedelta(days=1), now, is_for_guests=is_for_guests)


def close_past_days(now: datetime) -> None:
    past = Day.objects.filter(is_closed=False, date__lt=day_of(now))
    for when in past.values_list("pk", flat=True):
        with transaction.atomic():
            day = lock(when)
            attempts = Attempt.objects.filter(deal__day=day)
            if not (day.is_closed or attempts.filter(hand__status=Hand.Status.RUNNING).exists()):
                attempts.filter(OUT_OF_THE_FIELD).update(was_left_out=True)
                finished = attempts.filter(player__isnull=False, points__isnull=False)
                day.is_closed, day.finishers = True, finished.values("player").distinct().count()
                day.save()
                Viewing.objects.filter(deal__day__is_closed=True).delete()


def set_for(day: Day, player: Player | None, now: datetime) -> DealSet:
    """Return the deals that the day has for this player, or for a visitor.

    Today, they are the guests' until one registers. Of a past day they are the ranked ones, unless
    the player had only the guests', or only those were prepared.
    """
    own = attempts_of(player.pk if player else None).filter(deal__day=day)
    played = set(own.values_list("deal__is_for_guests", flat=True))
    if False in played:  # also by a guest, on a day from before guests had their own
        return DealSet(day)
    if day.date == day_of(now) and not day.is_closed:
        return DealSet(day, is_for_guests=player is None or player.is_guest)
    return DealSet(day, is_for_guests=bool(played) or not DealSet(day).deals.exists())


def finished_today(player: Player, now: datetime) -> int:
    """Count the deals of the player's set for today that the player has finished."""
    if (day := Day.objects.filter(pk=day_of(now)).first()) is None:
        return 0
    deals = set_for(day, player, now).deals
    return attempts_of(player.pk).filter(deal__in=deals, points__isnull=False).count()


def lock(when: date) -> Day:
    """Lock a day, so that it cannot close between a check and the deal that follows it."""
    return Day.objects.select_for_update(no_key=True).get(pk=when)


def attempts_of(player_id: int | None) -> QuerySet[Attempt]:
    # A hand that an operator has voided is as if it had not been played.
    return Attempt.objects.filter(player=player_id or 0).exclude(hand__status=Hand.Status.VOID)


def begin_attempt(deal: DayDeal, player_id: int, hand: Hand) -> None:
    Attempt.objects.filter(deal=deal, player=player_id, hand__status=Hand.Status.VOID).delete()
    is_on_its_day = not lock(deal.day_id).is_closed
    Attempt.objects.create(hand=hand, deal=deal, player_id=player_id, is_on_its_day=is_on_its_day)


def secret_from(player_id: int | None) -> QuerySet[DayDeal]:
    deals = DayDeal.objects.filter(day__is_closed=False)
    if player_id is None:  # a list asks this for each of its hands, so it must be cheap
        return deals
    finished = attempts_of(player_id).filter(deal=OuterRef("pk"), points__isnull=False)
    return deals.filter(~Exists(finished))


def _choose(when: date, is_for_guests: bool) -> list[choosing.Choice]:
    work, owner = choosing.choose_at_random, (when, is_for_guests)
    stand_aside()
    return pool.run(work, owner, Kind.LONG, limit_s=CHOOSING_LIMIT_S, most_of_owner=1)


def _store_bots_attempt(
    deal: DayDeal, level: Level, played: choosing.Played, now: datetime
) -> None:
    hand = Hand(
        slug=slugs.new_slug(),
        venue=VENUE,
        started_at=now,
        seed=deal.seed,
        seat_labels=["bot" for _ in choosing.RULES.seats],
        randomness=["" for _ in choosing.RULES.seats],
    )
    seats = [
        HandSeat(bot_level=level if seat == deal.seat else choosing.OPPONENTS, bot_number=seat)
        for seat in choosing.RULES.seats
    ]
    storing.open_hand(hand, choosing.RULES, seats, is_for_coins=False)
    HandAction.objects.bulk_create(
        HandAction(hand=hand, number=number, entry=action.as_dict(), at_ms=now.timestamp() * 1000)
        for number, action in enumerate(played.actions)
    )
    storing.finish_hand(hand.slug, played.state, experience=0, counts_in_careers=False, now=now)
    points = settle(played.state).deltas[deal.seat]
    Attempt.objects.create(hand=hand, deal=deal, bot_level=level, points=points, is_on_its_day=True)
