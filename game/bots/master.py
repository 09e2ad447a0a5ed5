"""The network's bot. NumPy and the weights are loaded by its first decision."""

from game.bots.cards.seeing import Option, action_for, obvious_choice, options_in, position_of
from game.engine import Action, View


def stake(view: View) -> Action | None:
    from game.bots.neural import staking

    return staking.stake(view)


def play(view: View) -> Action:
    return action_for(view, choose(view, options_in(view)))


def choose(view: View, options: list[Option]) -> Option:
    from game.bots.neural.judging import best_option

    return obvious_choice(view, options) or best_option(position_of(view), options)
