"""Fragments that nobody sees. The page's scripts read them."""

from django.utils.safestring import SafeString

from game.tables.fragment import Fragment
from game.tables.play import shuffling
from game.tables.state import timing
from game.tables.state.scene import Scene


class State(Fragment, frozen=True):
    """The stage, the open question and the deadlines. It ends every frame."""

    version: int
    stage: str
    seat: int | None
    hand: str = ""
    actions: int = 0
    phase: str = ""
    question: str = ""
    deadlines: str = ""  # "SEAT:MS" for each seat that is being asked
    unseat_ms: int = 0
    to_beat: int | None = None  # the seat whose play lies on top
    now_ms: int = 0  # set as it is sent, so that time alone makes no frame

    def html(self, language: str) -> SafeString:
        # All of it is numbers and the server's own slugs, so nothing needs escaping.
        data = f'data-version="{self.version}" data-stage="{self.stage}"'
        if self.seat is not None:
            data += f' data-seat="{self.seat}"'
        if self.hand:
            data += f' data-hand="{self.hand}" data-actions="{self.actions}"'
            data += f' data-phase="{self.phase}"'
        if self.question:
            data += f' data-question="{self.question}" data-deadlines="{self.deadlines}"'
        if self.to_beat is not None:
            data += f' data-to-beat="{self.to_beat}"'
        if self.unseat_ms:
            data += f' data-unseat="{self.unseat_ms}"'
        return SafeString(f'<i id="state" {data} data-now="{self.now_ms}"></i>')


class At(Fragment, frozen=True):
    """Names the table that the socket shows. It begins that table's first frame."""

    table_id: str = ""

    def html(self, language: str) -> SafeString:
        return SafeString(f'<i id="at" data-table="{self.table_id}"></i>')


class Seal(Fragment, frozen=True):
    """The commitment to the next deal's seed, which a seated player's browser answers."""

    commitment: str = ""
    label: str = ""
    wants_randomness: bool = False

    def html(self, language: str) -> SafeString:
        if not self.commitment:
            return SafeString('<i id="seal"></i>')
        data = f'data-commitment="{self.commitment}" data-label="{self.label}"'
        data += " data-wants-randomness" * self.wants_randomness
        return SafeString(f'<i id="seal" {data}></i>')


class Go(Fragment, frozen=True):
    path: str


def seal_of(scene: Scene) -> Seal:
    if scene.seat is None or scene.me is None:
        return Seal()
    commitment = shuffling.commitment_shown_to(scene.table, scene.seat)
    return Seal(commitment, scene.me.label, scene.me.randomness is None) if commitment else Seal()


def state_of(scene: Scene) -> State:
    table, view, hand = scene.table, scene.view, scene.table.hand
    me = scene.me if scene.is_asked_to_get_ready else None
    unseat_ms = timing.idle_due_ms(table, me) if me else 0
    if not view or not hand:
        return State(table.version, table.stage, scene.seat, unseat_ms=unseat_ms)
    return State(
        table.version,
        table.stage,
        scene.seat,
        hand.slug,
        hand.action_count,
        view.phase,
        hand.question if table.running_hand else "",
        " ".join([f"{seat}:{timing.deadline_ms(table, hand, seat)}" for seat in view.waiting]),
        unseat_ms,
        None if view.last_player in view.waiting else view.last_player,
    )
