"""Checks that each set has its six deals, and that every result is a hand's on that deal."""

from collections.abc import Iterator
from datetime import date, datetime

from django.db.models import F

from game.audit.checks import Check, Rows
from game.bots import Level
from game.daily.choosing import DEALS
from game.daily.days import VENUE
from game.daily.models import Attempt, Day, DayDeal
from game.hands.audit import hands_since
from game.hands.careers import day_of
from game.hands.models import Hand, HandSeat


def checks(since: datetime | None) -> Iterator[Check]:
    dates = Day.objects.filter(date__gte=day_of(since)) if since else Day.objects.all()
    yield Check("The day's deals", Rows(dates, 5), findings)
    yield Check("The days' hands", Rows(hands_since(since), 5000), stray_hands)


def findings(dates: list[date]) -> Iterator[str]:
    for when in dates:
        deals = DayDeal.objects.filter(day=when)
        attempts = Attempt.objects.filter(deal__day=when)
        # Each set is prepared when it is first wanted, so a day may have either or both.
        for is_for_guests in set(deals.values_list("is_for_guests", flat=True)) or {False}:
            in_set = deals.filter(is_for_guests=is_for_guests)
            if sorted(in_set.values_list("number", flat=True)) != list(range(1, DEALS + 1)):
                yield f"The day {when} does not have its {DEALS} deals."
            if attempts.filter(deal__in=in_set, player=None).count() != DEALS * len(Level):
                yield f"The day {when} lacks a bot's result."
        seats = HandSeat.objects.filter(hand__attempt__in=attempts)
        by_hand = {seat.hand_id: seat for seat in seats.filter(seat=F("hand__attempt__deal__seat"))}
        for attempt in attempts.select_related("hand", "deal"):
            hand, seat = attempt.hand, by_hand[attempt.pk]
            if hand.seed != attempt.deal.seed or any(hand.randomness):
                yield f"Hand {hand.slug} is not on the deal of {when} that it counts for."
            points = None if seat.has_won is None else seat.delta
            if (attempt.player_id, attempt.points) != (seat.player_id, points):
                yield f"Hand {hand.slug} has another player or result than {when} counts."


def stray_hands(ids: list[int]) -> Iterator[str]:
    dealt = Hand.objects.filter(pk__range=(ids[0], ids[-1]), venue=VENUE, attempt=None)
    for slug in dealt.exclude(status=Hand.Status.VOID).values_list("slug", flat=True):
        yield f"Hand {slug} is one of a day's deals, but counts for no day."
