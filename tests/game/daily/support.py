from functools import cache
from hashlib import sha256

from game import engine, slugs
from game.bots import Level
from game.daily import choosing, days
from game.daily.models import Attempt, Day, DealSet
from game.hands.careers import day_of
from game.hands.models import Hand

POINTS = (-12, -6, -3, 3, 6, 12)


@cache
def _choices(name):
    """Any deals, since finding those on which play matters takes seconds."""
    found = []
    for number in range(choosing.DEALS):
        seed, seat = sha256(f"{name}{number}".encode()).hexdigest(), number % 3
        opening = engine.start(choosing.RULES, engine.shuffle(choosing.RULES, seed))
        by_level = {lv: choosing._play(choosing.Played((), opening), seat, lv) for lv in Level}
        found.append(choosing.Choice(seed, seat, by_level))
    return found


def prepare_day(now, name="today", *, for_guests_too=True):
    """Returns the ranked deals, in order."""
    days.prepare(day_of(now), now, _choices(name))
    if for_guests_too:
        prepare_guests_deals(now, name)
    return list(DealSet(Day.objects.get(pk=day_of(now))).deals)


def prepare_guests_deals(now, name="today"):
    days.prepare(day_of(now), now, _choices(f"guests {name}"), is_for_guests=True)


def add_results(deals, players, chance):
    """Only the results, on copies of a bot's hand. They would not pass the audit."""
    fields = Hand.objects.filter(attempt__deal=deals[0]).values()[0] | {"id": None}
    pairs = [(deal, player) for deal in deals for player in players]
    hands = Hand.objects.bulk_create(Hand(**fields | {"slug": slugs.new_slug()}) for _ in pairs)
    Attempt.objects.bulk_create(
        Attempt(hand=hand, deal=deal, player=who, points=chance.choice(POINTS), is_on_its_day=True)
        for hand, (deal, who) in zip(hands, pairs, strict=True)
    )
