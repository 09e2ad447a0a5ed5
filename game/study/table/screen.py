"""An exercise and a position in, the real table's fragments out."""

from zlib import crc32

from msgspec.structs import replace

from game import wording
from game.engine import Do
from game.engine.rules import SEATS
from game.study.table.exercise import Exercise
from game.study.table.panels import Seat, Verdict
from game.study.table.position import Position
from game.tables.fragment import Fragment
from game.tables.screen import announcement, board, own, places, signals
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
from game.tables.state.snapshot import LiveHand, Outcome, Stage, Table

_RAISES = (Do.REVEAL, Do.DOUBLE, Do.CHALLENGE, Do.FOLLOW, Do.COUNTER)


def question_of(position: Position) -> str:
    """After an undo, the same number of moves can lead to another position."""
    return f"{position.part}.{crc32(repr(position.actions).encode())}"


def scene_of(exercise: Exercise, position: Position) -> Scene:
    """A table that exists only for this request, since the real fragments are built from one."""
    occupants = tuple(map(exercise.occupant, SEATS))
    table = Table(
        id="",
        venue="",
        setup=Setup("", "", position.state.rules, card_counter=exercise.shows_counter),
        stage=Stage.PLAYING,
        since_ms=0,
        seats=occupants,
        outcomes=tuple(map(Outcome, occupants)),
        hand=LiveHand(0, "", position.state, len(position.actions), 0),
    )
    view = exercise.view(position)
    if exercise.is_over(position):
        view = view._replace(waiting=(), offers=frozenset())
    elif exercise.seat not in view.waiting:  # such a frame passes by itself
        view = view._replace(offers=frozenset())
    return Scene(table, exercise.seat, view, 0)


def fragments_of(exercise: Exercise, position: Position) -> dict[str, Fragment]:
    """By the names that the page places them under. The last, `state`, ends every frame."""
    scene = scene_of(exercise, position)
    parts: dict[str, Fragment] = {
        "face_up": board.face_up_fragment(scene),
        "counter": board.counter_fragment(scene),
        "announcement": announcement.announcement_fragment(scene),
        "own_cards": own.own_cards_fragment(scene),
        "controls": replace(own.controls_fragment(scene), hint_price=exercise.hint_price(position)),
        "extras": replace(own.extras_fragment(scene), autoplay_switch=""),
        "guide": exercise.guide(position),
        "result": exercise.verdict(position) if exercise.is_over(position) else Verdict(),
    }
    if exercise.shows_stakes:
        parts["board"] = board.board_fragment(scene)
    said = places.said_fragments(scene)
    for seat in exercise.seats:
        parts[f"seat{seat}"] = _seat(exercise, position, scene, seat)
        parts[f"held{seat}"] = places.held_fragment(scene, seat)
        parts[f"said{seat}"] = said[seat]
    return parts | {"state": _state(exercise, position, scene)}


def _seat(exercise: Exercise, position: Position, scene: Scene, seat: int) -> Seat:
    assert scene.view
    landlord, history = scene.view.landlord, scene.view.history
    has_role = landlord is not None and len(exercise.seats) == len(SEATS)
    return Seat(
        seat,
        scene.identity(seat),
        exercise.standing(position, seat),
        ("landlord" if seat == landlord else "farmer") if has_role else "",
        tuple(wording.event_name(e) for e in history if e.seat == seat and e.do in _RAISES),
    )


def _state(exercise: Exercise, position: Position, scene: Scene) -> signals.State:
    assert scene.view
    return signals.State(
        version=0,
        stage=Stage.CLOSED if exercise.is_over(position) else Stage.PLAYING,
        seat=exercise.seat,
        hand=f"part{position.part}",
        actions=len(position.actions),
        phase=scene.view.phase,
        question=question_of(position),
        deadlines=" ".join(f"{seat}:0" for seat in scene.view.waiting),
    )
