"""What the hands show. The long runs draw from them again and again."""

from collections import defaultdict
from itertools import combinations
from statistics import fmean, pvariance

import numpy as np

from game.ranked.rating import BOT_RATINGS, Rated, Showing, handicaps
from tests.bench.rating.hands import LEVELS, SUBJECTS, TRICKS

SEATS = (0, 1, 2)


def variance_removed(hands):
    points = [each for hand in hands for each in hand.points]
    left = [each - par for hand in hands for each, par in zip(hand.points, hand.pars, strict=True)]
    return 1 - pvariance(left) / pvariance(points)


def margin_of(measure, rows, deal_of, random, draws=60):
    """Half of a 95% interval, by drawing whole deals again."""
    by_deal = defaultdict(list)
    for row in rows:
        by_deal[deal_of(row)].append(row)
    deals = list(by_deal.values())
    again = [
        measure([row for deal in random.choices(deals, k=len(deals)) for row in deal])
        for _ in range(draws)
    ]
    return 1.96 * np.std(again, axis=0)


def ladder(hands):
    """The ratings that fit the results, each deal's own mean being its par. Master's is fixed."""
    by_deal = defaultdict(list)
    for number, hand in enumerate(hands):
        by_deal[hand.deal].append(number)
    points = np.array([hand.points for hand in hands], float)
    presence = np.array(
        [[[own == level for level in LEVELS] for own in h.levels] for h in hands], float
    )
    asked = np.array(
        [
            np.transpose([handicaps(seated[:, n], hand.landlord) for n in range(len(LEVELS))])
            for hand, seated in zip(hands, presence, strict=True)
        ]
    )
    for rows in by_deal.values():
        for figures in (points, asked):
            figures[rows] -= figures[rows].mean(axis=0)
    # Where the rating would come to rest: each level's surplus adds up to nothing.
    who, asked = presence.reshape(-1, len(LEVELS))[:, :-1], asked.reshape(-1, len(LEVELS))[:, :-1]
    below = np.linalg.solve(who.T @ asked, who.T @ points.ravel())
    return BOT_RATINGS["master"] + np.append(below, 0)


def showing_of(hand, seat, ratings, with_par=True):
    handicap = handicaps(ratings, hand.landlord)[seat]
    par = hand.pars[seat] if with_par else 0
    return Showing(hand.points[seat], par, handicap, cannot_gain=hand.leaver == seat)


def career(seats, length, random, with_par=True, rated=None):
    """A person's rating after each hand, among bots. `seats` are the (hand, seat) to draw from."""
    rated, ratings = rated or Rated(), []
    for hand, seat in random.choices(seats, k=length):
        table = [rated.rating if s == seat else BOT_RATINGS[hand.levels[s]] for s in SEATS]
        rated = rated.after(showing_of(hand, seat, table, with_par))
        ratings.append(rated.rating)
    return ratings


def order_after_100(hands, random, with_par, people=300):
    """The share of pairs of different strength whose ratings are the right way round."""
    ratings = []
    for level in LEVELS:
        seats = seats_of(level, hands)
        ratings.append(np.array([career(seats, 100, random, with_par)[-1] for _ in range(people)]))
    signs = (np.sign(high[:, None] - low).mean() for low, high in combinations(ratings, 2))
    return (1 + fmean(signs)) / 2


def cost_of_tricks(trials, random, length=20_000):
    """How far each trick's rating settles from that of the same player playing straight."""

    def settled(way):
        return fmean(
            fmean(career(seats, length, random, rated=Rated.bot(level))[length // 10 :])
            for level in SUBJECTS
            for seats in [[(t.by_way[way], t.seat) for t in trials if t.level == level]]
        )

    straight = settled("straight")
    return [settled(trick) - straight for trick in TRICKS]


def cost_of_bidding_3(deals):
    """Give how far that player's rating settles from straight play's, and the 95% margin."""
    points, is_landlord = np.array(deals, float).T
    lead = [handicaps([1, 0, 0], landlord)[0] for landlord in (0, 1)]
    by_deal = points.mean(axis=0) / np.where(is_landlord, *lead).mean()
    return round(by_deal.mean()), round(1.96 * by_deal.std() / len(by_deal) ** 0.5)


def seats_of(level, hands):
    return [(hand, seat) for hand in hands for seat in SEATS if hand.levels[seat] == level]
