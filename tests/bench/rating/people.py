"""People who meet one another, honestly or not. Each is run with the site's guards and without."""

from itertools import combinations, permutations, product
from statistics import fmean

import numpy as np

from game.ranked import matching, takings
from game.ranked.matching import BOTS_AFTER_MS, Seeker
from game.ranked.rating import (
    BOT_RATINGS,
    ESTABLISHED,
    KEPT_BY_RESET,
    MOST_WEIGHT,
    Rated,
    Showing,
    handicaps,
)
from tests.bench.rating.hands import CHEATS, LEVELS
from tests.bench.rating.measures import SEATS, career, seats_of, showing_of

ATTACKS = ("throw_away_guests", "two_accomplices", "throws_as_landlord", "three_take_turns")
ATTACK_HANDS = 100
FRIENDS = range(1400, 2000, 100)


class Person:
    def __init__(self, number, rated=None, is_guest=False):
        self.number, self.rated, self.is_guest = number, rated or Rated(), is_guest
        self.takings = []

    @property
    def rating(self):
        return self.rated.rating

    def play(self, showing, table, is_guarded):
        """Returns whether the bound held a gain back."""
        company = [other.number for other in table if other is not self and is_guarded]
        unbounded = self.rated.after(showing)
        self.rated, self.takings = takings.after_hand(self.rated, self.takings, showing, company)
        return self.rated != unbounded


def may_meet(people, is_guarded):
    """Ask the site's own matching, for people who have waited as long as they can."""
    seekers = [Seeker("", each.number, each.rating, BOTS_AFTER_MS, "") for each in people]
    are_let_in = all(matching.meets_people(each.rated, is_guest=each.is_guest) for each in people)
    are_near = all(matching.are_near(*pair) for pair in combinations(seekers, 2))
    return are_near and (are_let_in or not is_guarded)


def gains_of_attacks(hands, thrown, random, is_guarded, runs=60):
    """Give the most that each attack has gained over honest play, at any time in its hands.

    Each has a figure for each of the cheats' levels with a new rank, then with a settled rating.
    `thrown` has, for some deals, the pars and what `throw_deal` gave.
    """
    gains = {attack: [] for attack in ATTACKS}
    for level in CHEATS:
        seats = seats_of(level, hands)
        settled = Rated(round(fmean(career(seats, 20_000, random)[500:])), MOST_WEIGHT)
        # Evenly spread over what a first rank can be, since a few lucky ones would sway the mean.
        new = sorted(_newly_ranked(seats, random) for _ in range(25 * runs))[12::25]
        for starts in (new, [settled] * runs):
            honest = [career(seats, ATTACK_HANDS, random, rated=start) for start in starts * 4]
            for attack in ATTACKS:
                cheated = [
                    _attack(attack, level, s, seats, thrown, random, is_guarded) for s in starts
                ]
                over = np.mean(cheated, axis=0) - np.mean(honest, axis=0)[:, None]
                gains[attack].append(round(over.max()))
    return gains


def _newly_ranked(seats, random):
    return Rated(career(seats, ESTABLISHED, random)[-1], ESTABLISHED)


def _attack(attack, level, start, seats, thrown, random, is_guarded):
    """Give the ratings of those who mean to gain, after each hand."""
    size = 2 if attack == "throws_as_landlord" else 3
    gang, ratings = [Person(number, start) for number in range(size)], []
    for count in range(ATTACK_HANDS):
        if attack == "throw_away_guests":
            gang[1:] = [Person(size + 2 * count + each, is_guest=True) for each in (0, 1)]
        turn = 3 * count // ATTACK_HANDS if attack == "three_take_turns" else 0
        table = gang[turn:] + gang[:turn]
        if may_meet(table, is_guarded):
            _throw(table, level, *random.choice(thrown), is_guarded)
        else:
            for each in table:
                hand, seat = random.choice(seats)
                each.play(_among_bots(hand, {seat: each})[seat], [each], is_guarded)
        ratings.append([each.rating for each in gang[: 3 if attack == "three_take_turns" else 1]])
    return ratings


def _throw(table, level, number, pars, results, is_guarded):
    is_alone = len(table) == 2
    points, landlord = results[level, "throws_as_landlord" if is_alone else "both_throw"]
    seated = dict(zip((0, 1 + number % 2) if is_alone else SEATS, table, strict=True))
    asked = handicaps(
        [seated[s].rating if s in seated else BOT_RATINGS[level] for s in SEATS], landlord
    )
    for seat, each in seated.items():
        each.play(Showing(points[seat], pars[seat], asked[seat]), table, is_guarded)


def _among_bots(hand, seated):
    table = [seated[s].rating if s in seated else BOT_RATINGS[hand.levels[s]] for s in SEATS]
    return {seat: showing_of(hand, seat, table) for seat in seated}


def drift(hands, random, is_guarded, length=100_000, people=10):
    """Give the mean rating in each tenth of the run, and the share of pairs in the right order.

    Half of all seats are bots'.
    """
    crowd = {
        who: Person(number, _newly_ranked(seats_of(who[0], hands), random))
        for number, who in enumerate(product(LEVELS, range(people)))
    }
    means, orders = [], []
    for count, hand in enumerate(random.choices(hands, k=length)):
        numbers = random.sample(range(2 * people), 3)
        seated = {s: crowd[hand.levels[s], numbers[s]] for s in SEATS if numbers[s] < people}
        for seat, showing in _among_bots(hand, seated).items():
            seated[seat].play(showing, seated.values(), is_guarded)
        if count % 100 == 0:
            means.append(fmean(each.rating for each in crowd.values()))
            by_level = [[crowd[level, n].rating for n in range(people)] for level in LEVELS]
            orders.append(_order(np.array(by_level)))
    tenths = [round(fmean(tenth)) for tenth in np.array_split(means, 10)]
    return tenths, fmean(orders[len(orders) // 5 :])


def six_friends(hands, random, is_guarded, years=30, hands_a_season=500):
    """Play years in which six friends, once they have a rank, meet only one another.

    Returns the share of pairs that end in the right order, each one's mean rating, and the share
    of results that the bound held back. The ladder lacks their strengths, so each hand is a real
    one's luck, plus what the formula expects of them.
    """
    luck = [
        (hand.landlord, [showing_of(hand, s, _bots_ratings(hand)).surplus for s in SEATS])
        for hand in hands
    ]
    tables, ends, held = list(permutations(range(len(FRIENDS)), 3)), [], []
    for _ in range(years):
        friends = [Person(strength) for strength in FRIENDS]
        for each in friends * ESTABLISHED:
            _play_out({random.choice(SEATS): each}, *random.choice(luck), is_guarded)
        for season in range(4):
            for each in friends if season else ():
                each.rated = each.rated.in_new_season()
                each.takings = takings.scaled(each.takings, KEPT_BY_RESET)
            for table in random.choices(tables, k=hands_a_season):
                seated = {seat: friends[who] for seat, who in enumerate(table)}
                held += _play_out(seated, *random.choice(luck), is_guarded)
        ends.append([each.rating for each in friends])
    order = fmean(_order(np.array(end)[:, None]) for end in ends)
    return order, [round(mean) for mean in np.mean(ends, axis=0)], fmean(held)


def _play_out(seated, landlord, luck, is_guarded):
    """A friend's number is their true strength. Bots have the people's mean rating."""
    bot = fmean(each.rating for each in seated.values())
    made = handicaps([seated[s].number if s in seated else bot for s in SEATS], landlord)
    asked = handicaps([seated[s].rating if s in seated else bot for s in SEATS], landlord)
    return [
        each.play(Showing(luck[s] + made[s], 0, asked[s]), seated.values(), is_guarded)
        for s, each in seated.items()
    ]


def _bots_ratings(hand):
    return [BOT_RATINGS[level] for level in hand.levels]


def _order(weakest_first):
    pairs = combinations(weakest_first, 2)
    return (1 + fmean(np.sign(high[:, None] - low).mean() for low, high in pairs)) / 2
