"""uv run python -m tests.bench.funnels: what the boards leave out, for honest players and cheats.

One player meets nobody but newcomers, every evening for a month. The hands are drawn from a stock
that bots really played.
"""

import argparse
from datetime import UTC, datetime, timedelta
from random import Random

from game import engine
from game.bots.ladder import LADDER
from game.engine import Action, Do, Phase, Rules
from game.engine.automatic import automatic_move
from game.engine.choices import offers
from tests.bench.large_site import throw_away_database

ROOMS = {
    "classic": Rules.of("classic", rate=10),
    "happy": Rules.of("happy", rate=5),
    "two": Rules.of("two", rate=10, four_with_two=True, loose_wings=True),
}
RASH, GONE, FEEDER = "rash", "gone", "feeder"
GUESTS = ("easy",) * 4 + ("normal",) * 2 + (RASH,) * 3 + (GONE,)
# The player, and those whom the others are drawn from.
COMPANY = {
    "among equals": ("normal", ("normal",)),
    "master among guests": ("master", GUESTS),
    "all raise at every chance": (RASH, (RASH,)),
    "a funnel": (RASH, (FEEDER,)),
}
PURSE, DAYS = 5000, 30
START = datetime(2030, 1, 1, tzinfo=UTC)


def decide(way, state, seat):
    """The rash raise whenever they can. Feeders raise too, but never bid, and then only pass."""
    is_auction = state.phase in (Phase.BIDDING, Phase.CALLING, Phase.GRABBING)
    if state.rules.mode == "two" and state.phase is Phase.GRABBING:
        is_auction = False  # the caller has the last grab, so these only raise
    if way == GONE or (way == FEEDER and (is_auction or state.phase is Phase.PLAYING)):
        return automatic_move(state, seat)
    if way in (RASH, FEEDER) and state.phase is not Phase.PLAYING:
        [do] = offers(state, seat) - {Do.PASS, Do.COUNTER, Do.REVEAL}
        return Action(seat, do, points=3) if do is Do.BID else Action(seat, do)
    return LADDER["easy" if way == RASH else way].decide(engine.view_of(state, seat))


def real_hand(rules, own_way, others, random):
    """The coins that the player wins."""
    while True:
        ways = (own_way, *(random.choice(others) for _ in rules.seats_after(0)))
        state = engine.start(
            rules, engine.shuffle(rules, str(random.random())), [PURSE] * len(ways)
        )
        while not state.is_over:
            seat = state.waiting[0]
            state = engine.apply(state, decide(ways[seat], state, seat))
        if state.phase is Phase.FINISHED:
            return engine.settle(state).deltas[0]


def month(stock, stake, hands, random):
    """Each evening's spell, and whether the month puts the player on the operator's list."""
    from game.hands.newcomers import Result
    from game.reports.pairs.receivers import Receiver

    receiver = Receiver(player_id=0)
    for day in range(DAYS):
        for number, coins in enumerate(random.choices(stock, k=hands)):
            result = Result(START + timedelta(days=day), coins > 0, coins, 0, stake)
            receiver.add(0, result, [(day, number)])
    return receiver.spells, receiver.is_listed


def report(name, stock, stake, hands, months, random):
    played = [month(stock, stake, hands, random) for _ in range(months)]
    spells = [spell for spells, _ in played for spell in spells]
    struck = sum(spell.is_funnel for spell in spells)
    trimmed = sum(bool(spell.uncounted.coins) and not spell.is_funnel for spell in spells)
    won = sum(max(spell.coins, 0) for spell in spells)
    counted = 1 - sum(spell.uncounted.coins for spell in spells) / won
    shares = (struck / len(spells), trimmed / len(spells), counted)
    listed = sum(is_listed for _, is_listed in played) / months
    print(f"{name:52}{hands:6}" + "".join(f"{share:9.1%}" for share in (*shares, listed)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock", type=int, default=300, help="real hands for each company")
    parser.add_argument("--months", type=int, default=30)
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS)
    options, random = parser.parse_args(), Random(0)
    with throw_away_database():
        from game.hands.newcomers import stake_of

        print(f"{'':52} hands   struck  trimmed  counted   listed")
        for room in options.rooms:
            rules = ROOMS[room]
            for company, ways in COMPANY.items():
                stock = [real_hand(rules, *ways, random) for _ in range(options.stock)]
                wins = sum(coins > 0 for coins in stock) / len(stock)
                name = f"{room}, {company} ({wins:.0%}, {sum(stock) / len(stock):+.0f})"
                for hands in (8, 40):
                    report(name, stock, stake_of(rules, PURSE), hands, options.months, random)


if __name__ == "__main__":
    main()
