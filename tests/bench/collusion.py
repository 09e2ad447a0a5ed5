"""uv run python -m tests.bench.collusion: what the list of pairs finds, and how often it is wrong.

Each simulated site has a month of one room, with honest players and one scripted pair. Results are
drawn from hands that the bots really played; the seating is a model of a room's.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from random import Random

from game import engine
from game.bots.ladder import LADDER
from game.engine import Action, Do, Phase
from game.engine.automatic import automatic_move
from game.reports.pairs import signs

RULES = engine.Rules.of("classic", rate=10)
SKILLS = ("easy", "normal")
THROWER = "thrower"
DAYS, DAYS_OF_ADDRESSES = 30, 7
HAND_MINUTES, EVENING_MINUTES = 2, 180
HANDS_IN_A_VISIT = 15
CHANGES_TABLE = 0.1  # after a hand


@dataclass(frozen=True)
class Script:
    name: str
    evenings: int
    throws: float  # the share of their hands together that the first loses on purpose
    is_one_address: bool = False


SCRIPTS = (
    Script("throws every hand, on 4 evenings, from one address", 4, 1, is_one_address=True),
    Script("throws every hand, on 4 evenings", 4, 1),
    Script("throws every hand, on 1 evening", 1, 1),
    Script("throws half, on 12 evenings", 12, 0.5),
    Script("throws none, but sits together on 12 evenings", 12, 0),
)


@dataclass(eq=False)
class Person:
    id: int
    skill: str
    address: object
    keenness: float = 0  # the chance of coming on an evening
    hour: float = 0  # the minute at which they like to come
    mate: "Person | None" = None  # whom they try to sit with tonight
    hands_left: int = 0


@cache
def real_hand(players, number):
    """(is_landlord, coins) for each of `players`, in a hand that they really play."""
    random = Random(f"{players} {number}")
    while True:
        order = random.sample(range(3), 3)  # by seat
        state = engine.start(RULES, engine.shuffle(RULES, str(random.random())))
        while not state.is_over:
            seat = state.waiting[0]
            player = players[order[seat]]
            is_thrown = player == THROWER
            view = engine.view_of(state, seat)
            state = engine.apply(
                state, throw(state, seat) if is_thrown else LADDER[player].decide(view)
            )
        if state.phase is Phase.FINISHED:
            deltas = engine.settle(state).deltas
            return [(seat == state.landlord, deltas[seat]) for seat in map(order.index, range(3))]


def throw(state, seat):
    """Bids 3, and then plays only when it must."""
    if state.phase is Phase.BIDDING:
        return Action(seat, Do.BID, points=3)
    is_leading = state.phase is Phase.PLAYING and not state.to_beat
    return automatic_move(state, seat) if is_leading else Action(seat, Do.PASS)


class Site:
    """A tenth are couples at one address, a tenth friends, and a fifth share an office's address.

    On half of their evenings, couples and friends come together and try to share a table.
    """

    def __init__(self, size, script, seed, stock):
        self.random = random = Random(f"{size} {script.name} {seed}")
        self.script, self.stock = script, stock
        self.people = [
            Person(n, random.choice(SKILLS), n, random.uniform(0.1, 0.7), self.some_minute())
            for n in range(size)
        ]
        tenth = 2 * max(round(size / 20), 1)
        close = self.people[2 : 2 + 2 * tenth]
        self.cheats, self.close = self.people[:2], list(zip(close[::2], close[1::2], strict=True))
        for one, other in self.close[: tenth // 2] + [self.cheats] * script.is_one_address:
            other.address = one.address
        for person in self.people[-size // 5 :]:
            person.address = "office"
        self.hands, self.gatherings = [], []
        cheating = random.sample(range(DAYS), script.evenings)
        for day in range(DAYS):
            self.evening(day, is_cheating=day in cheating)

    def some_minute(self):
        return self.random.uniform(0, EVENING_MINUTES)

    def evening(self, day, is_cheating):
        comers = self.comers(is_cheating)
        if day >= DAYS - DAYS_OF_ADDRESSES:
            at = defaultdict(set)
            for person in comers:
                at[person.address].add(person.id)
            self.gatherings += at.values()
        tables, turn = [], min(comers.values(), default=0)
        while tables or turn <= max(comers.values(), default=-1):
            seekers = [person for person, first_turn in comers.items() if first_turn == turn]
            tables = self.seat(tables, seekers)
            for table in tables:
                self.play(table)
            tables = [left for table in tables if (left := [p for p in table if p.hands_left])]
            turn += 1

    def comers(self, is_cheating):
        """Each with the turn at which they come."""
        random, comers = self.random, {}

        def come(*party):
            turn = round(random.gauss(party[0].hour, 30) / HAND_MINUTES)
            hands = random.randint(3, 2 * HANDS_IN_A_VISIT - 3)
            for person, mate in zip(party, party[::-1], strict=True):
                person.hands_left, person.mate = hands, mate if mate is not person else None
                comers[person] = turn

        for person in self.people:
            if random.random() < person.keenness:
                come(person)
        for one, other in self.close:
            if one in comers and random.random() < 0.5:
                come(one, other)
        if is_cheating:
            come(*self.cheats)
        return comers

    def seat(self, tables, seekers):
        """As in a room: whoever is ready fills the tables that have a seat, and bots the rest."""
        for table in tables:
            for person in list(table):
                is_apart = person.mate and person.mate not in table
                if is_apart or (not person.mate and self.random.random() < CHANGES_TABLE):
                    table.remove(person)
                    seekers.append(person)
        # Mates press the button together, so they come one after the other.
        places = {person: self.random.random() for person in seekers}
        seekers.sort(key=lambda person: min(places[person], places.get(person.mate, 1)))
        self.random.shuffle(tables)
        seated = []
        for party in [*filter(None, tables), *([person] for person in seekers)]:
            table = next((each for each in seated if len(each) + len(party) <= 3), None)
            if table is None:
                seated.append(party)
            else:
                table += party
        return seated

    def play(self, table):
        loser, winner = self.cheats
        is_arranged = loser in table and winner in table and loser.mate is winner
        is_thrown = is_arranged and self.random.random() < self.script.throws
        ways = [THROWER if is_thrown and each is loser else each.skill for each in table]
        ways = [*ways, "normal", "normal"][:3]
        order = sorted(range(3), key=lambda place: (ways[place], self.random.random()))
        results = real_hand(tuple(sorted(ways)), self.random.randrange(self.stock))
        people = [signs.Participant(p.id, *results[order.index(n)]) for n, p in enumerate(table)]
        self.hands.append(signs.Played(len(self.hands), tuple(people)))
        for person in table:
            person.hands_left -= 1

    def judge(self):
        """What the list makes of this site."""
        survey = signs.Survey(self.hands, self.gatherings)
        listed, count = survey.listed(), Counter(hands=len(self.hands))
        close = {(one.id, other.id) for one, other in self.close}
        for pair in map(survey.pair, survey.together):
            # A bystander is honest, but may be handed coins that were meant for another.
            kind = ("strangers", "bystanders", "cheats")[len({0, 1} & set(pair.key))]
            kind = "close" if pair.key in close else kind
            count[kind] += 1
            for sign in SIGNS:
                count[kind, sign] += bool(getattr(pair, sign))
        count["cheats", "first"] = any(pair.key == (0, 1) for pair in listed[:1])
        return count


SIGNS = ("signs", "shares_an_address", "passes_coins")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[12, 60, 300], help="players")
    parser.add_argument("--sites", type=int, default=10, help="for each size and script")
    parser.add_argument("--stock", type=int, default=500, help="real hands for each three players")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    for size in options.sizes:
        total = Counter()
        print(f"{size} players; of {options.sites} sites, those where the pair is:")
        print("  listed  first  address  coins")
        for script in SCRIPTS:
            count = Counter()
            for number in range(options.sites):
                count += Site(size, script, options.seed + number, options.stock).judge()
            found = [count["cheats", sign] for sign in ("signs", "first", *SIGNS[1:])]
            print("  {:6} {:6} {:8} {:6}  ".format(*found), script.name, flush=True)
            total += count
        sites = options.sites * len(SCRIPTS)
        print(f"  Honest pairs at all {sites} sites, of {total['hands'] // sites:,} hands each:")
        for kind in ("strangers", "close", "bystanders"):
            wrong = ", ".join(f"{sign} {total[kind, sign]}" for sign in SIGNS)
            print(f"    {kind}: {total[kind]:,} shared a table; {wrong}")


if __name__ == "__main__":
    main()
