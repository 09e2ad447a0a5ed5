"""The network's bot. NumPy and the weights are loaded by its first decision."""

from game.bots.cards.from_view import Option, action_for, options_in, situation_of
from game.bots.tactics.enemy import enemy_of
from game.bots.tactics.teamwork import loyal_options, proven_choice
from game.engine import Action, View


def stake(view: View) -> Action | None:
    from game.bots.neural import staking

    return staking.stake(view)


def play(view: View, haze: float = 0) -> Action:
    """Plays master's move. With `haze` it misjudges by about that much, but betrays nobody."""
    return action_for(view, choose(view, options_in(view), haze))


def choose(view: View, options: list[Option], haze: float = 0) -> Option:
    from game.bots.neural.judging import best_option

    enemy = enemy_of(view)
    return proven_choice(view, options, enemy) or best_option(
        situation_of(view), loyal_options(view, options, enemy), haze
    )
