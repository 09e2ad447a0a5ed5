from functools import cache
from hashlib import sha256

from game import engine
from game.bots import Level
from game.daily import choosing, days
from game.daily.models import DayDeal
from game.history.careers import day_of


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


def prepare_day(now, name="today"):
    """Returns its deals, in order."""
    days.prepare(day_of(now), now, _choices(name))
    return list(DayDeal.objects.filter(day=day_of(now)).order_by("number"))
