"""Are master's chances true? It plays every seat, and each chance meets the hand's result."""

import argparse
from collections import defaultdict
from math import sqrt
from statistics import fmean

from game.bots import Level, decide
from game.bots.analysis import win_chance
from game.engine import Action, Do, Phase, Rules, apply, settle, shuffle, start, view_of
from tests.bench.blunders import RULE_SETS

FOR_TWO = (Rules.of("two", four_with_two=True, loose_wings=True),)


def forecasts(rules, seed, *, with_auction):
    """The chance of each move that was made, and whether its side won."""
    state, stated = start(rules, shuffle(rules, seed)), []
    while not state.is_over:
        view = view_of(state, state.waiting[0])
        if with_auction:
            action = decide(view, Level.MASTER)
        elif state.phase is Phase.PLAYING:
            action = decide(view._replace(offers=view.offers - {Do.REVEAL}), Level.MASTER)
        else:
            first = Do.CALL if state.phase is Phase.CALLING else Do.BID
            action = Action(view.seat, Do.PASS if state.history else first, points=1)
        if state.phase is Phase.PLAYING and action.do in (Do.PLAY, Do.PASS):
            stated.append((view.seat, win_chance(view, action)))
        state = apply(state, action)
    settlement = settle(state) if stated else None
    return [(chance, settlement.has_won(seat)) for seat, chance in stated]


def table(hands, seed, rule_sets, *, with_auction):
    """For each tenth: its moves, their mean chance, the share won, and that gap's 95% margin."""
    tenths = defaultdict(lambda: defaultdict(list))
    for hand in range(hands):
        rules = rule_sets[hand % len(rule_sets)]
        for chance, won in forecasts(rules, f"{seed}-{hand}", with_auction=with_auction):
            tenths[min(9, int(10 * chance))][hand].append((chance, won))
    for tenth, by_hand in sorted(tenths.items()):
        moves = [move for hand in by_hand.values() for move in hand]
        stated, won = map(fmean, zip(*moves, strict=True))
        # The moves of a hand share its result, so the hand is the unit.
        gaps = [sum(w - c - (won - stated) for c, w in hand) for hand in by_hand.values()]
        yield tenth, len(moves), stated, won, 1.96 * sqrt(sum(gap**2 for gap in gaps)) / len(moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2400)
    parser.add_argument("--seed", default="calibration")
    parser.add_argument("--no-auction", action="store_true", help="the first seat is landlord")
    parser.add_argument("--two", action="store_true", help="the two-player game")
    options = parser.parse_args()
    rule_sets = FOR_TWO if options.two else RULE_SETS
    rows = table(options.hands, options.seed, rule_sets, with_auction=not options.no_auction)
    for tenth, moves, stated, won, margin in rows:
        print(
            f"{10 * tenth:2}–{10 * tenth + 10:3}%  {moves:6,} moves"
            f"  stated {100 * stated:4.1f}  won {100 * won:4.1f} ± {100 * margin:.1f}"
        )


if __name__ == "__main__":
    main()
