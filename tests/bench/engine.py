"""How fast the engine plays and hints, in CPU time on one core."""

import argparse
from dataclasses import replace
from importlib.util import find_spec
from itertools import count
from random import Random
from statistics import median
from time import process_time

from game.bots.hints import advice_for
from game.engine import Action, Deal, Do, Phase, Rules, apply, settle, shuffle, start, view_of
from game.engine.cards import DECK, RANK_OF
from tests.game.engine.random_play import RULE_SETS, assert_conserved, random_answer, random_hand

HINTED_HANDS = 1000
HINTED_RULES = Rules.of("classic", wild="rank", four_with_two=True, challenge=False)


def hands_per_second(play_one, seconds):
    """`play_one` says whether its deal was played out. Passed-out deals cost time but count 0."""
    began, played, seeds = process_time(), 0, count()
    while (spent := process_time() - began) < seconds:
        played += play_one(next(seeds))
    return played / spent


def our_hand(rules):
    def play_one(seed):
        rng, state = Random(seed), start(rules, shuffle(rules, str(seed)))
        while not state.is_over:
            state = apply(state, random_answer(state, rng))
        return state.phase is Phase.FINISHED and bool(settle(state))

    return play_one


def rlcard_hand():
    """Its bare game, which is faster than its environment: that also encodes observations."""
    from rlcard.games.doudizhu import Game

    game = Game()

    def play_one(seed):
        rng = Random(seed)
        game.np_random.seed(seed)
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(rng.choice(list(state["actions"])))
        return True

    return play_one


def lead_with_four_wilds(rng, rules):
    """A few neighbouring ranks make the most aeroplanes, and many the most chains."""
    wild_rank, span = rng.randrange(13), rng.randint(6, 15)
    low = rng.randint(0, 15 - span)
    pool = [card for card in DECK if RANK_OF[card] in set(range(low, low + span)) - {wild_rank}]
    wilds = [card for card in DECK if RANK_OF[card] == wild_rank]
    hand = (*rng.sample(pool, min(16, len(pool))), *wilds)
    if len(hand) < 20:
        return lead_with_four_wilds(rng, rules)
    rest = tuple(card for card in DECK if card not in hand)
    state = start(rules, Deal((hand[:17], rest[:17], rest[17:]), hand[17:], 0, wild_rank))
    return view_of(apply(state, Action(0, Do.BID, points=3)), 0)


def hint_ms(view):
    began = process_time()
    advice_for(view)
    return (process_time() - began) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="of CPU for each rule set")
    parser.add_argument(
        "--conserve",
        type=int,
        metavar="HANDS",
        help="instead, check that cards and coins are conserved in so many hands of each rule set",
    )
    options = parser.parse_args()
    if options.conserve:
        for name, rules in RULE_SETS.items():
            for seed in range(options.conserve):
                assert_conserved(random_hand(rules, seed)[0])
            print(f"{name:14} {options.conserve:,} hands conserved cards and coins", flush=True)
        return

    # First, because the collector would be slowed by all that RLCard loads.
    print(f"All hints for a lead from 20 cards with four wilds, over {HINTED_HANDS:,} hands")
    for name, is_loose in (("strict wings", False), ("loose wings", True)):
        rng, rules = Random(0), replace(HINTED_RULES, loose_wings=is_loose)
        times = [hint_ms(lead_with_four_wilds(rng, rules)) for _ in range(HINTED_HANDS)]
        print(f"  {name:14} median {median(times):.1f} ms, worst {max(times):.1f} ms", flush=True)
    print("Whole hands of random legal play, per CPU-second")
    for name, rules in RULE_SETS.items():
        print(f"  {name:14} {hands_per_second(our_hand(rules), options.seconds):5.0f}", flush=True)
    if find_spec("rlcard"):
        print(f"  {'RLCard':14} {hands_per_second(rlcard_hand(), options.seconds):5.0f}")
    else:
        print("  RLCard is not installed; `uv run --group training` adds it")


if __name__ == "__main__":
    main()
