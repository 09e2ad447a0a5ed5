"""Shows an exercise with the real table's fragments."""

from typing import Any
from zlib import crc32

from msgspec.structs import replace

from game.study.table.exercise import Exercise, Trail
from game.study.table.panels import Verdict
from game.tables.fragment import Fragment
from game.tables.screen import signals
from game.tables.screen.viewer import shared_fragments
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
from game.tables.state.snapshot import LiveHand, Outcome, Stage, Table


def question_of(trail: Trail) -> str:
    # Not the number of moves: after an undo, as many can lead to another position.
    return f"{trail.part}.{crc32(repr(trail.actions).encode())}"


def scene_of(exercise: Exercise, trail: Trail) -> Scene:
    """Make up a table for this request, since the real fragments are built from one."""
    occupants, title = tuple(map(exercise.occupant, trail.state.rules.seats)), exercise.title
    table = Table(
        id="",
        venue="",
        setup=Setup(title, title, trail.state.rules, card_counter=exercise.shows_counter),
        stage=Stage.PLAYING,
        since_ms=0,
        seats=occupants,
        outcomes=tuple(map(Outcome, occupants)),
        hand=LiveHand(0, f"part{trail.part}", trail.state, len(trail.actions), 0),
    )
    view = exercise.view(trail)
    if exercise.is_over(trail):
        view = view._replace(waiting=(), offers=frozenset())
    elif exercise.seat not in view.waiting:  # such a frame passes by itself
        view = view._replace(offers=frozenset())
    return Scene(table, exercise.seat, view, 0)


def fragments_of(exercise: Exercise, trail: Trail) -> dict[str, Fragment]:
    """Build them by the names that the page places them under. `state` must come last."""
    scene, is_over = scene_of(exercise, trail), exercise.is_over(trail)
    seats = exercise.seats or trail.state.rules.seats
    parts: dict[str, Any] = shared_fragments(scene, seats)
    if not exercise.shows_stakes:
        del parts["board"]
    for seat in seats:
        shown = parts[f"seat{seat}"]
        role = "" if exercise.seats else shown.role
        parts[f"seat{seat}"] = replace(shown, role=role, caption=exercise.standing(trail, seat))
    stage = Stage.CLOSED if is_over else Stage.PLAYING
    return parts | {
        "controls": replace(parts["controls"], hint_price=exercise.hint_price(trail)),
        "extras": replace(parts["extras"], autoplay_switch=""),
        "guide": exercise.guide(trail),
        "result": exercise.verdict(trail) if is_over else Verdict(),
        "state": replace(signals.state_of(scene), stage=stage, question=question_of(trail)),
    }
