"""Reads each sentence of the coach's as a player would, and checks it against the whole table.

Nothing here uses the coach's or the bots' code. The engine says only what is a legal play.
"""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest
from django.utils import translation

from game import engine
from game.engine import Do, Phase, Rules
from game.engine.cards import DECK, RANK_OF, is_wild
from game.engine.moves import Holding
from game.study.coach import stake_words, words
from game.study.coach.reasons import Fault, reason_for, reason_for_stake
from game.study.review import review
from tests.game.engine.random_play import EVERY_RULE_SET, random_hand

NAMES = [*"3456789", "10", *"JQKA2", "Small joker", "Big joker", "Wild card"]
SEEDS = (0, 1, 3)  # between them, their hands have every kind of mistake
CARD_OF = {RANK_OF[card]: card for card in DECK}


def ranks(cards):
    return Counter(RANK_OF[card] for card in cards)


def named(text):
    return Counter(map(NAMES.index, re.findall(r"\w+ joker|Wild card|\w+", text)))


@cache
def plays_to_go_out(held, rules, spare):
    """Tries every play, a breadth at a time. `held` has the sorted ranks."""
    moves = {tuple(sorted(m.ranks)) for m in Holding(map(CARD_OF.get, held)).moves(rules)}
    moves = [sum(16**rank for rank in move) for move in moves]
    guards = sum(8 * 16**rank for rank in range(15))  # a count that runs short borrows its guard
    hands, plays = {guards + sum(16**rank for rank in held)}, 0
    while all(sum(map(int, f"{hand - guards:x}")) > spare for hand in hands):
        hands = {hand - move for hand in hands for move in moves if hand - move & guards == guards}
        plays += 1
    return plays


class Moment:
    def __init__(self, state, seat, made, better):
        self.state, self.seat, self.made, self.better = state, seat, made, better
        self.rules, self.hand = state.rules, state.hands[seat]
        self.spare = 0 if seat == state.landlord else state.conceded
        self.next = (seat + 1) % len(state.hands)
        self.enemies = [each for each in self.rules.seats if self.is_enemy(each)]
        played = [card for event in state.history if event.play for card in event.play.cards]
        self.unseen = [card for card in self.rules.deck if card not in (*self.hand, *played)]

    def is_enemy(self, seat):
        return (seat == self.state.landlord) != (self.seat == self.state.landlord)

    def left(self, play):
        return [card for card in self.hand if not play or card not in play.cards]

    def to_go(self, play):
        return len(self.left(play)) - self.spare

    def plays(self, play):
        held = tuple(sorted(RANK_OF[card] for card in self.left(play)))
        return plays_to_go_out(held, self.rules, self.spare)

    def wilds(self, play):
        return sum(is_wild(card, self.state.wild_rank) for card in play.cards) if play else 0

    def answers(self, cards, combination):
        holding = Holding(cards, self.state.wild_rank)
        moves = holding.moves(self.rules, to_beat=combination, cheapest_wings=True)
        return {move.combination for move in moves}

    def may_be_beaten(self, play):
        most = max(len(self.state.hands[enemy]) for enemy in self.enemies)
        return any(each.size <= most for each in self.answers(self.unseen, play.combination))

    def is_beaten(self, combination):
        return any(self.answers(self.state.hands[enemy], combination) for enemy in self.enemies)

    def keeps_the_lead(self, cards):
        holding = Holding(cards, self.state.wild_rank)
        return len(cards) <= self.spare or any(
            len(rest := [c for c in cards if c not in holding.play(move).cards]) <= self.spare
            or (not self.is_beaten(move.combination) and self.keeps_the_lead(rest))
            for move in sorted(holding.moves(self.rules), key=lambda move: -len(move.ranks))
        )

    def can_take_back(self, play):
        kinds = {each.kind for each in self.answers(self.left(play), play.combination)}
        return play.combination.kind in kinds

    def splits(self, text):
        return named(text) <= ranks(self.hand) and all(
            not named(text) <= ranks(cards) for cards in (self.made.cards, self.left(self.made))
        )

    def enemy_holds(self, who, count):
        is_landlord = self.seat == self.state.landlord
        counts = [len(self.state.hands[enemy]) for enemy in self.enemies]
        return ("farmer" in who) == is_landlord and count in counts

    def faces(self, side):
        return bool(self.state.to_beat) and self.is_enemy(self.state.last_player) == (side == "foe")


def higher_of_its_kind(m):
    return any(
        each.kind is m.made.combination.kind for each in m.answers(m.unseen, m.made.combination)
    )


CLAIMS = {
    "You could have played all your cards, and won": lambda m: not m.left(m.better),
    "With the cards conceded to you, one play would have won": lambda m: m.to_go(m.better) <= 0,
    "(.*) had one card left, which could have beaten that single": lambda m, who: (
        m.enemy_holds(who, 1) and len(m.made.cards) == 1 and higher_of_its_kind(m)
    ),
    "(.*) had two cards left, which could have been a higher pair": lambda m, who: (
        m.enemy_holds(who, 2) and len(m.made.cards) == 2 and higher_of_its_kind(m)
    ),
    "With the cards conceded, the farmer had only to beat that play to win": lambda m: (
        m.state.to_go(m.next) <= len(m.made.cards)
    ),
    r"(.*) had only (\d+) cards? left after that play, and you let it stand": lambda m, who, n: (
        m.enemy_holds(who, int(n))
        and (m.faces("foe") and not m.made)
        and len(m.state.hands[m.state.last_player]) == int(n)
    ),
    r"The farmer had only (\d+) cards? to go after that play, and you let it stand": lambda m, n: (
        m.faces("foe") and not m.made and m.state.to_go(m.next) == int(n)
    ),
    "That was your partner's trick": lambda m: m.faces("partner") and m.made,
    "Your partner played next and had one card left. A low single could have let it out": (
        lambda m: (
            (not m.is_enemy(m.next) and len(m.state.hands[m.next]) == 1)
            and (len(m.better.cards) == 1 and not m.state.to_beat)
            and any(each.size == 1 for each in m.answers(m.unseen, m.better.combination))
        )
    ),
    "By the cards that you had seen, you could have kept the lead until your last play": lambda m: (
        not m.is_beaten(m.better.combination) and m.keeps_the_lead(m.left(m.better))
    ),
    "It split your bomb: (.*)": lambda m, cards: (
        m.splits(cards) and (list(named(cards).values()) == [4] or cards.count("joker") == 2)
    ),
    r"It spent a bomb and raised the stake, while you still had (\d+) cards? to play": (
        lambda m, n: m.made.combination.power and m.to_go(m.made) == int(n)
    ),
    "It broke your (straight|chain): (.*)": lambda m, kind, cards: (
        m.splits(cards)
        and max(named(cards)) - min(named(cards)) + 1 == len(named(cards)) > 1
        and (set(named(cards).values()) == {1}) == (kind == "straight")
    ),
    "It split your (.*), and left you more plays to make than the better move": lambda m, cards: (
        m.splits(cards) and m.plays(m.made) > m.plays(m.better)
    ),
    "It split your (.*), and left you as many plays to make as before": lambda m, cards: (
        m.splits(cards) and m.plays(m.made) == m.plays(None)
    ),
    "The landlord played next, and had only a low play to beat": lambda m: (
        m.next == m.state.landlord
        and (m.made or m.faces("partner"))
        and not (standing := m.made.combination if m.made else m.state.to_beat).power
        and standing.rank <= NAMES.index("10")
    ),
    "A lower play would have beaten it too": lambda m: (
        m.better.combination.beats(m.state.to_beat)
        and m.made.combination.beats(m.better.combination)
    ),
    r"It spent your (.*), while you still had (\d+) cards? to play": lambda m, cards, n: (
        named(cards) <= ranks(m.made.cards) and m.to_go(m.made) == int(n)
    ),
    "By the cards that you had seen, the other side might beat this, but not the better move": (
        lambda m: m.may_be_beaten(m.made) and not m.is_beaten(m.better.combination)
    ),
    "By the cards that you had seen, the other side would need a bomb to beat the better move": (
        lambda m: all(
            each.power
            for enemy in m.enemies
            for each in m.answers(m.state.hands[enemy], m.better.combination)
        )
    ),
    "It left you needing more plays to go out": lambda m: m.plays(m.made) > m.plays(m.better),
    "You could have beaten the other side's play, and let it stand": lambda m: (
        m.faces("foe") and m.better and not m.made
    ),
    "It spent a wild card, which the better move keeps": lambda m: (
        m.wilds(m.made) > m.wilds(m.better)
    ),
    "It took your (.*) along, where lower cards would do": lambda m, cards: (
        m.made.combination == m.better.combination
        and m.made.combination.rank not in named(cards)
        and named(cards) <= Counter(m.made.ranks) - Counter(m.better.ranks)
        and named(cards) == ranks(m.made.cards) - ranks(m.better.cards)
        and max(ranks(m.better.cards) - ranks(m.made.cards)) < min(named(cards))
    ),
    "You could have shed your (.*) on your partner's play": lambda m, cards: (
        m.faces("partner") and not m.made and named(cards) == ranks(m.better.cards)
    ),
    "You had a lower play of that kind to lead first": lambda m: (
        not m.state.to_beat
        and m.made.combination.kind is m.better.combination.kind
        and m.made.combination.rank > m.better.combination.rank
    ),
    "Some of the cards that you had not seen beat this, but not the better move": lambda m: (
        m.answers(m.unseen, m.made.combination) - m.answers(m.unseen, m.better.combination)
    ),
    "You had nothing higher of that kind to win the lead back. After the better move you had": (
        lambda m: not m.state.to_beat and not m.can_take_back(m.made) and m.can_take_back(m.better)
    ),
    "It left you with your (.*), which the better move sheds": lambda m, cards: (
        named(cards) <= ranks(m.left(m.made)) and named(cards) <= ranks(m.better.cards)
    ),
    r"The better move sheds (\d+) more cards?": lambda m, n: (
        len(m.better.cards) - len(m.made.cards) == int(n)
    ),
}


def is_true(sentence, moment):
    [(claim, found)] = [
        (claim, found)
        for pattern, claim in CLAIMS.items()
        if (found := re.fullmatch(rf"{pattern}\.", sentence))
    ]
    return claim(moment, *found.groups())


def moments(rules, seed):
    """Yields pairs of legal moves from a random hand, of which the first does not go out."""
    chance = Random(seed)
    for state in random_hand(rules, seed)[0]:
        if state.phase is not Phase.PLAYING:
            continue
        view = engine.view_of(state, seat := state.waiting[0])
        # Counting a long hand's plays is slow, but a short one seldom has a wild card or a bomb.
        has_rarity = view.holding().wild or 4 in view.holding().counts
        if len(view.cards) <= 11 or (has_rarity and (view.to_beat or len(view.cards) <= 14)):
            plays = [*map(view.holding().play, view.moves()), *[None] * bool(view.to_beat)]
            for _ in range(min(len(plays) - 1, 4)):
                moment = Moment(state, seat, *chance.sample(plays, 2))
                if moment.to_go(moment.made) > 0:
                    yield view, moment


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):
        yield


def test_every_sentence_about_a_move_is_true():
    seen = Counter()
    for name, rules in (EVERY_RULE_SET | {"bombs": Rules.of("classic", deal="clumped")}).items():
        for seed in SEEDS:
            for view, moment in moments(rules, seed):
                if reason := reason_for(view, moment.made, moment.better):
                    seen[reason.fault] += 1
                    assert is_true(said := words.sentence(reason, view), moment), (said, name, seed)
    assert set(Fault) - set(seen) == {Fault.TOO_BOLD, Fault.TOO_TIMID}


def held_in_words(state, seat):
    hand = state.hands[seat]
    held = ranks(card for card in hand if not is_wild(card, state.wild_rank))
    jokers = ("no joker", "the small joker", "the big joker", "both jokers")
    counts = {
        "2": held[NAMES.index("2")],
        "bomb": list(held.values()).count(4),
        "wild card": len(hand) - held.total(),
    }
    return jokers[("BJ" in hand) + 2 * ("RJ" in hand)], counts


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_every_sentence_about_a_stake_is_true(name):
    states, _ = random_hand(EVERY_RULE_SET[name], 1)
    opening = [state for state in states if not state.turns]
    decisions = [d for seat in states[0].rules.seats for d in review(opening, seat) if not d.agrees]
    for decision in decisions:
        view, made, better = decision.view, decision.made.event, decision.better.event
        said = stake_words.sentence(reason_for_stake(view, made, better), decision)
        holding, verdict = said.lower().split(": ")
        jokers, counts = held_in_words(states[decision.number - 1], made.seat)
        assert holding.startswith(jokers)
        for thing, count in counts.items():
            number = re.search(rf"(\w+) {thing}s?(,|$)", holding)
            number = number[1] if number else "no"
            assert int({"no": 0, "a": 1, "one": 1}.get(number, number)) == count, said
        plays = re.search(r"(\d+) plays to go out", holding)
        if plays and decision is decisions[0]:  # the count is slow
            held = tuple(sorted(ranks(view.cards).elements()))
            assert int(plays[1]) == plays_to_go_out(held, view.rules, 0)
        is_too_much = made.do is not Do.PASS and (
            better.do is Do.PASS or made.points + made.times > better.points + better.times
        )
        assert ("too " in verdict) == is_too_much, said
    assert decisions
