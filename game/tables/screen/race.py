"""The board of a game in which cards are conceded: how many, and what each seat has to go."""

from typing import NamedTuple

from django.utils.translation import pgettext

from game.engine import Phase
from game.engine.variants import variant_of
from game.engine.variants.two import GRAB_TIMES
from game.engine.view import ALERT_AT
from game.tables.fragment import Fragment
from game.tables.state.scene import Scene


class Runner(NamedTuple):
    is_viewer: bool | None  # None for a spectator, who knows both by their roles
    is_landlord: bool
    to_go: int

    @property
    def name(self) -> str:
        if self.is_viewer is None:
            return pgettext("race", "Landlord") if self.is_landlord else pgettext("race", "Farmer")
        return pgettext("race", "You") if self.is_viewer else pgettext("race", "Rival")

    @property
    def is_near(self) -> bool:
        return self.to_go <= ALERT_AT


class Race(Fragment, frozen=True):
    conceded: int | None = None  # None between hands
    runners: tuple[Runner, ...] = ()  # once the landlord is known
    next_grab_times: int = 0  # while they grab


def race_fragments(scene: Scene) -> dict[str, Race]:
    """Give the board by its name, or nothing in a game that concedes no cards."""
    return {"race": _race(scene)} if variant_of(scene.table.setup.rules).concedes_cards else {}


def _race(scene: Scene) -> Race:
    view, viewer = scene.view, scene.seat
    if view is None:
        return Race()
    if view.landlord is None:
        is_grabbing = view.phase is Phase.GRABBING
        return Race(view.conceded, (), GRAB_TIMES[view.conceded + 1] if is_grabbing else 0)
    near = viewer or 0
    runners = tuple(
        Runner(None if viewer is None else seat == viewer, seat == view.landlord, view.to_go[seat])
        for seat in (*view.rules.seats_after(near), near)
    )
    return Race(view.conceded, runners)
