"""Fragments that nobody sees. The page's scripts read them."""

from game.tables.fragment import Fragment
from game.tables.state import timing
from game.tables.state.scene import Scene


class State(Fragment, frozen=True):
    """It ends every frame."""

    template = "state"
    version: int
    stage: str
    hand: str = ""
    actions: int = 0
    phase: str = ""
    question: str = ""
    deadlines: str = ""  # "SEAT:MS" for each seat that is being asked
    unseat_ms: int = 0
    now_ms: int = 0  # set as it is sent, so that time alone makes no frame


class Pong(Fragment, frozen=True):
    template = "pong"
    now_ms: int


class Go(Fragment, frozen=True):
    template = "go"
    path: str


def state_of(scene: Scene) -> State:
    table, view, hand = scene.table, scene.view, scene.table.hand
    me = scene.me if scene.is_asked_to_get_ready else None
    unseat_ms = timing.idle_due_ms(table, me) if me else 0
    if not view or not hand:
        return State(table.version, table.stage, unseat_ms=unseat_ms)
    return State(
        table.version,
        table.stage,
        hand.slug,
        hand.action_count,
        view.phase,
        hand.question if table.running_hand else "",
        " ".join([f"{seat}:{timing.deadline_ms(table, hand, seat)}" for seat in view.waiting]),
        unseat_ms,
    )
