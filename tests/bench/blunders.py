"""Counts the moves that make a person angry, while each player holds all three seats.

It judges with a plain search of its own, and none of the bots' code.
"""

import argparse
from collections import Counter
from functools import cache
from math import inf

from game.bots.levels import ADVISERS, BOTS, HINT, Level
from game.engine import Do, Phase, Rules, apply, shuffle, start, view_of
from game.engine.cards import RANK_OF, TWO, WILD_CARD, is_wild

RULE_SETS = (
    Rules.of("classic"),
    Rules.of("happy", four_with_two=True),
    Rules.of("classic", wild="card"),
    Rules.of("classic"),
    Rules.of("happy", wild="rank", four_with_two=True),
    Rules.of("happy", four_with_two=True, loose_wings=True, deal="clumped"),
)
SEARCHED_CARDS = 10  # a proven win is looked for in hands up to this size
NO_WIN = -inf


class Turn:
    """A view in card play, and the play made from it: None for a pass."""

    def __init__(self, view, play):
        self.view, self.play, self.seat = view, play, view.seat
        self.is_farmer = view.seat != view.landlord
        self.partner = 3 - view.seat - view.landlord if self.is_farmer else None
        self.is_partners_trick = bool(view.to_beat) and view.last_player == self.partner
        self.precedes_last_card = (view.seat + 1) % 3 == view.landlord and (
            view.counts[view.landlord] == 1
        )
        self.plays = self._plays(view.cards, view.to_beat)
        self.plain = [each for each in self.plays if not each.combination.power]
        self.enemy_cards = self._enemy_cards(is_counted=True)
        self._can_beat, self._most_bombs = cache(self._can_beat), cache(self._most_bombs)

    def risk(self, combination):
        """How many of the cards that may be the landlord's last beat this."""
        ranks = [TWO if card == WILD_CARD else RANK_OF[card] for card in self.enemy_cards]
        return sum(rank > combination.rank for rank in ranks) if combination.size == 1 else 0

    def wins(self, play, *, is_counted=True):
        """Whether no enemy can beat this play, nor any that follows until the hand is empty."""
        return bool(play) and self.bombs(play, is_counted=is_counted) >= 0

    def lets_the_partner_out(self):
        """Whether a pass would leave the lead with a partner who has one card."""
        if not self.is_partners_trick or self.view.counts[self.partner] > 1:
            return False
        return (self.seat + 1) % 3 == self.partner or not self._can_beat(self.view.to_beat, True)

    def bombs(self, play, *, is_counted=True):
        """The most bombs in a proven win that starts with this play."""
        return self._bombs(frozenset(self.view.cards), play, is_counted)

    def wins_more_often(self, least_risk):
        """Whether the play is a proven win against a last card that no safest play wins against."""
        safest = [play for play in self.plain if self.risk(play.combination) == least_risk]
        for card in self.enemy_cards:
            supposed = Turn(self.view, self.play)
            supposed.enemy_cards = {card}
            if supposed.wins(self.play) and not any(map(supposed.wins, safest)):
                return True
        return False

    def splits_a_bomb(self, play):
        natural = [card for card in self.view.cards if not is_wild(card, self.view.wild_rank)]
        sets = [{card for card in natural if card[0] == name} for name in "3456789TJQKA2"]
        bombs = [each for each in sets if len(each) == 4]
        bombs += [{"BJ", "RJ"}] * ({"BJ", "RJ"} <= set(natural))
        is_ordinary = play and not play.combination.power
        return bool(is_ordinary) and any(bomb & set(play.cards) for bomb in bombs)

    def _bombs(self, cards, play, is_counted):
        rest = cards.difference(play.cards)
        if rest and self._can_beat(play.combination, is_counted):
            return NO_WIN
        return bool(play.combination.power) + self._most_bombs(rest, is_counted)

    def _most_bombs(self, cards, is_counted):
        plays = self._plays(cards, None)
        return max((self._bombs(cards, play, is_counted) for play in plays), default=0)

    def _can_beat(self, combination, is_counted):
        view = self.view
        enemies = [view.landlord] if self.is_farmer else {0, 1, 2} - {self.seat}
        most = max(view.counts[seat] for seat in enemies)
        cards = self.enemy_cards if is_counted else self._enemy_cards(is_counted=False)
        answers = self._holding(cards, combination).moves(cheapest_wings=True)
        return any(move.combination.size <= most for move in answers)

    def _enemy_cards(self, *, is_counted):
        view = self.view
        others = set(view.rules.deck) - set(view.cards)
        if not is_counted:
            return others
        unseen = others - {card for _, play in view.plays() for card in play.cards}
        known = unseen & set(view.hands[view.landlord] or view.bottom)
        return known if self.is_farmer and len(known) == view.counts[view.landlord] else unseen

    def _plays(self, cards, to_beat):
        view = self._holding(cards, to_beat)
        return list(map(view.holding().play, view.moves()))

    def _holding(self, cards, to_beat):
        return self.view._replace(hands=(tuple(cards),) * 3, to_beat=to_beat)


# Each of these gives None where the turn offers no such blunder, else whether it was made.


def feeds_the_last_card(turn):
    """Leads a single to the landlord's last card, holding a safer lead"""
    risks = {turn.risk(play.combination) for play in turn.plain}
    if turn.precedes_last_card and not turn.view.to_beat and len(risks) > 1:
        return turn.risk(turn.play.combination) > min(risks)
    return None


def does_not_cover(turn):
    """Lets the partner's single reach that card, holding a safer one"""
    view = turn.view
    if turn.precedes_last_card and turn.is_partners_trick and view.counts[turn.partner] > 1:
        least = min((turn.risk(play.combination) for play in turn.plain), default=None)
        if least is not None and least < turn.risk(view.to_beat):
            risk = turn.risk(turn.play.combination if turn.play else view.to_beat)
            return risk > least and not turn.wins_more_often(least)
    return None


def gives_up_the_lead(turn):
    """Lets a landlord on one card win the trick, or answers too low"""
    if turn.precedes_last_card and turn.view.to_beat and not turn.is_partners_trick and turn.plain:
        least = min(turn.risk(play.combination) for play in turn.plain)
        if least < len(turn.enemy_cards):
            risk = turn.risk(turn.play.combination) if turn.play else inf
            return risk > least and not turn.wins_more_often(least)
    return None


def bombs_the_partner(turn):
    """Bombs the partner's trick"""
    if turn.is_partners_trick and len(turn.plain) < len(turn.plays):
        return bool(turn.play and turn.play.combination.power) and not turn.wins(turn.play)
    return None


def stops_the_partner(turn):
    """Takes a trick that a partner on one card has won"""
    if turn.plays and turn.lets_the_partner_out():
        return bool(turn.play) and not turn.wins(turn.play)
    return None


def splits_a_winning_bomb(turn):
    """Splits a bomb or the rocket that wins whole"""
    if len(turn.view.cards) <= SEARCHED_CARDS and any(map(turn.splits_a_bomb, turn.plain)):
        most = max(map(turn.bombs, turn.plays))
        if most > 0:
            return turn.splits_a_bomb(turn.play) and turn.bombs(turn.play) < most
    return None


def misses_a_plain_win(turn):
    """Leaves a win that is sure without counting cards"""
    return _misses_a_win(turn, is_counted=False)


def misses_a_counted_win(turn):
    """Leaves a win that counting proves"""
    return _misses_a_win(turn, is_counted=True)


def _misses_a_win(turn, *, is_counted):
    has_a_choice = len(turn.plays) + bool(turn.view.to_beat) > 1
    plays = turn.plays if has_a_choice and len(turn.view.cards) <= SEARCHED_CARDS else []
    has_a_win = any(turn.wins(play, is_counted=is_counted) for play in plays)
    if has_a_win:
        return not (turn.wins(turn.play) if turn.play else turn.lets_the_partner_out())
    return None


KINDS = (
    feeds_the_last_card,
    does_not_cover,
    gives_up_the_lead,
    bombs_the_partner,
    stops_the_partner,
    splits_a_winning_bomb,
    misses_a_plain_win,
    misses_a_counted_win,
)


def count(name, hands, rule_sets=RULE_SETS):
    """By kind of blunder, how often it was made and how often it could be; and the bids made."""
    bot = ADVISERS[name]
    bot = bot._replace(stake=BOTS[Level.NORMAL].stake) if name == HINT else bot
    made, chances, bids, seed = Counter(), Counter(), Counter(), 0
    while hands:
        rules, seed = rule_sets[hands % len(rule_sets)], seed + 1
        state = start(rules, shuffle(rules, f"blunders-{seed}"))
        while not state.is_over:
            view = view_of(state, state.waiting[0])
            state = apply(state, bot.decide(view))
            event = state.history[-1]
            bids[event.points] += event.do is Do.BID
            if view.phase is Phase.PLAYING and event.do in (Do.PLAY, Do.PASS):
                turn = Turn(view, event.play)
                verdicts = {kind: kind(turn) for kind in KINDS}
                chances.update(kind for kind in KINDS if verdicts[kind] is not None)
                made.update(kind for kind in KINDS if verdicts[kind])
        hands -= state.phase is Phase.FINISHED
    return {kind: (made[kind], chances[kind]) for kind in KINDS}, +bids


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000, help="for each player")
    parser.add_argument("--only", choices=ADVISERS)
    options = parser.parse_args()
    for name in [options.only] if options.only else ADVISERS:
        blunders, bids = count(name, options.hands)
        print(f"{name}, {options.hands:,} hands")
        for kind, (made, chances) in blunders.items():
            print(f"  {made:5,} of {chances:6,}  {kind.__doc__}")
        if name != HINT:
            shares = ", ".join(f"{bid} in {bids[bid] / bids.total():.0%}" for bid in sorted(bids))
            print(f"  Of {bids.total():,} bids: {shares}", flush=True)


if __name__ == "__main__":
    main()
