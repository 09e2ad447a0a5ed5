"""What master would have done at each of a seat's decisions, knowing only what that seat knew."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from game import engine
from game.bots import master
from game.bots.analysis import win_chance, win_chances
from game.bots.cards.from_view import options_in, pack, seat_of
from game.bots.tactics.enemy import enemy_of
from game.bots.tactics.sure_wins import sure_win
from game.engine import Action, Do, Phase, State, View
from game.engine.actions import INTERJECTIONS
from game.engine.cards import RANK_OF
from game.engine.gist import gist_of
from game.engine.moves import Play
from game.engine.stakes import multiplier
from game.engine.state import Event
from game.engine.variants.classic import TOP_BID

MOST_OPTIONS = 3
NO_COUNTER = 1  # the `times` of a counter that was not made, which the engine has no event for


class Grade(StrEnum):
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# What each costs at least. docs/measurements.md has the evidence for the lowest.
GRADES = {Grade.BLUNDER: 0.30, Grade.MISTAKE: 0.20, Grade.SLIP: 0.10}
LEAST_COST = GRADES[Grade.SLIP]


class Option(NamedTuple):
    event: Event
    worth: float  # in card play, the chance that the seat's side then wins; else expected points

    @property
    def share(self) -> float:
        """The chance as it is shown: only what is proved may look certain."""
        return self.worth if self.worth == 1 else min(max(self.worth, 0.01), 0.99)

    @property
    def gist(self) -> object:
        """What tells moves apart: not the suits, but whether a wild card stood in for a card."""
        spent = self.event.play.cards if self.event.play else ()
        return gist_of(self.event), sorted(RANK_OF[card] for card in spent)


class Decision(NamedTuple):
    number: int  # of the move
    view: View  # the mover's, just before
    made: Option
    options: tuple[Option, ...]  # master's choice, then the next best

    @property
    def better(self) -> Option:
        return self.options[0]

    @property
    def is_about_stake(self) -> bool:
        return self.view.phase is not Phase.PLAYING or self.made.event.do is Do.COUNTER

    @property
    def is_forced(self) -> bool:
        return len(self.options) == 1

    @property
    def agrees(self) -> bool:
        return self.made.gist == self.better.gist

    @property
    def others(self) -> list[Option]:
        return [each for each in self.options if each.gist != self.made.gist][: MOST_OPTIONS - 1]

    @property
    def cost(self) -> float:
        """The chance of winning that was lost, or what would have cost a landlord as much."""
        gap = 0 if self.agrees else self.better.worth - self.made.worth
        return gap / swing_of(self.view) if self.is_about_stake else gap

    @property
    def is_excused(self) -> bool:
        """Played out, master's challenges gain nothing, nor do its calls in the game for two."""
        made = self.made.event
        is_call_of_two = made.phase is Phase.CALLING and len(self.view.rules.seats) == 2
        return made.do is Do.PASS and (made.phase is Phase.CHALLENGING or is_call_of_two)

    @property
    def grade(self) -> Grade | None:
        """None for a move that was good enough, is excused, or was not made in person."""
        cost = 0 if self.made.event.is_automatic or self.is_excused else self.cost
        return next((grade for grade, least in GRADES.items() if cost >= least), None)


def review(states: Sequence[State], seat: int) -> list[Decision]:
    return list(_decisions(states, seat))


def decision_on(state: State, action: Action) -> Decision:
    """Judge one legal answer of a seat that is being asked. Its counter may be NO_COUNTER times."""
    number, view = len(state.history) + 1, engine.view_of(state, action.seat)
    if action.do is Do.COUNTER:
        counter = Event(action.seat, Do.COUNTER, state.phase, times=action.times)
        return _of_counter(number, view, counter)
    judge = _of_play if state.phase is Phase.PLAYING else _of_stake
    return judge(number, state, view, event_of(state, action))


def swing_of(view: View) -> int:
    """Count the points between a landlord's win and loss. While seats bid, take the top bid."""
    stake = TOP_BID if view.phase is Phase.BIDDING else multiplier(view.factors)
    return 2 * (len(view.rules.seats) - 1) * stake


def is_sure_win(view: View, play: Play | None) -> bool:
    """Whether this play goes out, or begins a run that the other side cannot stop."""
    if play is None or len(play.cards) >= view.to_go[seat_of(view)]:
        return play is not None
    enemy = enemy_of(view)
    if enemy.can_beat(play.combination):
        return False
    spent = pack(play.cards, view.wild_rank)
    same = [
        option
        for option in options_in(view)
        if option.move and (option.cards, option.move.combination) == (spent, play.combination)
    ]
    return sure_win(view, same, enemy) is not None


def action_of(event: Event, state: State) -> Action:
    if event.play:
        return Action.playing(event.seat, event.play, state.wild_rank)
    return Action(event.seat, event.do, points=event.points, times=event.times)


def answers_ranked(state: State, view: View) -> tuple[Option, ...]:
    """Weigh the answers to a question before play. Master's comes first."""
    from game.bots.neural.staking import answer_values

    values, advised = answer_values(view), master.stake(view) or Action(seat_of(view), Do.PASS)
    ranked = sorted(values, key=lambda action: (action != advised, -values[action]))
    return tuple(Option(event_of(state, action), values[action]) for action in ranked)


def event_of(state: State, action: Action) -> Event:
    return engine.apply(state, action).history[-1]


def _decisions(states: Sequence[State], seat: int) -> Iterator[Decision]:
    view = engine.view_of(states[0], seat)
    for number, (before, event) in enumerate(zip(states, states[-1].history, strict=False), 1):
        # Master judges only on its turn, so a counter in between goes by the last one.
        if seat in before.waiting:
            view = engine.view_of(before, seat)
        if event.seat != seat or event.do in INTERJECTIONS - {Do.COUNTER}:
            continue
        if event.do is Do.COUNTER:
            yield _of_counter(number, view, event)
        elif before.phase is not Phase.PLAYING:
            yield _of_stake(number, before, view, event)
        else:
            if Do.COUNTER in view.offers and before.turns:  # the last chance
                unmade = event._replace(do=Do.COUNTER, play=None, times=NO_COUNTER)
                yield _of_counter(number, view, unmade)
            yield _of_play(number, before, view, event)


def _of_play(number: int, state: State, view: View, event: Event) -> Decision:
    def judged(event: Event, chance: float) -> Option:
        # What can be proved by counting is not left to the network.
        return Option(event, 1.0 if is_sure_win(view, event.play) else chance)

    ranked = win_chances(view)[:MOST_OPTIONS]
    options = tuple(judged(event_of(state, action), chance) for action, chance in ranked)
    return Decision(number, view, judged(event, win_chance(view, action_of(event, state))), options)


def _of_stake(number: int, state: State, view: View, event: Event) -> Decision:
    options = answers_ranked(state, view)
    worth = next(each.worth for each in options if gist_of(each.event) == gist_of(event))
    return Decision(number, view, Option(event, worth), options)


def _of_counter(number: int, view: View, event: Event) -> Decision:
    from game.bots.neural.staking import counter_values, is_worth_countering

    without, with_one = (
        Option(event._replace(times=times), points)
        for times, points in zip((NO_COUNTER, 2), counter_values(view), strict=True)
    )
    options = (with_one, without) if is_worth_countering(view) else (without, with_one)
    return Decision(number, view, without if event.times == NO_COUNTER else with_one, options)
