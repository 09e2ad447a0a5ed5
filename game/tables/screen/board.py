"""What is shown in the middle: the bottom cards, the multiplier, the counter, the stage."""

from dataclasses import dataclass

from game import wording
from game.engine import Phase
from game.engine.actions import INTERJECTIONS
from game.engine.cards import RANK_OF, Card, Cards, Rank
from game.engine.hints import unseen_ranks
from game.engine.stakes import Factor, multiplier
from game.engine.state import Event
from game.tables import timing
from game.tables.screen.fragment import Fragment
from game.tables.screen.scene import Scene
from game.tables.snapshot import Closure, Occupant, Stage


@dataclass(frozen=True)
class Board(Fragment):
    template = "board"
    rate: int
    multiplier: int = 0
    factors: tuple[Factor, ...] = ()
    bottom: Cards = ()
    hidden_bottom: int = 0
    face_up: Card | None = None
    wild_rank: Rank | None = None

    @property
    def lines(self) -> list[tuple[str, int]]:
        return [(str(wording.CAUSES[factor.cause]), factor.times) for factor in self.factors]

    @property
    def bonus(self) -> tuple[str, int] | None:
        pairs = zip(self.factors, self.lines, strict=True)
        return next((line for factor, line in pairs if factor.cause.startswith("bottom_")), None)

    @property
    def wild_name(self) -> str:
        return "" if self.wild_rank is None else wording.rank_name(self.wild_rank)


@dataclass(frozen=True)
class Counter(Fragment):
    template = "counter"
    left: tuple[int, ...] = ()  # by rank

    @property
    def columns(self) -> list[tuple[str, int]]:
        return [(wording.rank_name(rank), count) for rank, count in enumerate(self.left)][::-1]


@dataclass(frozen=True)
class Interval(Fragment):
    """What the table is doing while no hand runs."""

    template = "interval"
    stage: Stage | None = None
    closure: Closure | None = None
    is_redeal: bool = False
    commitment: str = ""
    label: str = ""
    wants_randomness: bool = False


@dataclass(frozen=True)
class Announcement(Fragment):
    """The latest event: read out by screen readers, and the cue for sounds and effects."""

    template = "announcement"
    speaker: Occupant | None = None
    event: Event | None = None

    @property
    def words(self) -> str:
        return wording.event_name(self.event) if self.event else ""

    @property
    def is_interjection(self) -> bool:
        return bool(self.event and self.event.do in INTERJECTIONS)


def board_fragment(scene: Scene) -> Board:
    view, rate = scene.view, scene.table.setup.rules.rate
    if view is None:
        return Board(rate)
    # The landlord is shown his larger stake; a spectator, what both farmers share.
    farmers = range(3) if scene.seat is not None and scene.seat == view.landlord else [scene.seat]
    farmer = max(farmers, key=lambda each: multiplier(view.factors, each))
    return Board(
        view.rules.rate,
        multiplier(view.factors, farmer),
        tuple(factor for factor in view.factors if factor.farmer in (None, farmer)),
        view.bottom,
        0 if view.bottom else view.rules.bottom_size,
        view.face_up if view.phase is Phase.BIDDING else None,
        view.wild_rank,
    )


def counter_fragment(scene: Scene) -> Counter:
    view = scene.view
    if not view or scene.seat is None or not scene.table.setup.card_counter:
        return Counter()
    if view.phase in (Phase.DEALING, Phase.FINISHED):
        return Counter()
    unseen, top = unseen_ranks(view), RANK_OF[view.rules.deck[-1]]
    return Counter(tuple(unseen[rank] for rank in range(top + 1)))


def interval_fragment(scene: Scene) -> Interval:
    table, me = scene.table, scene.me
    if scene.view:
        return Interval()
    if table.stage is not Stage.SHUFFLING:
        return Interval(table.stage, table.closure)
    return Interval(
        table.stage,
        is_redeal=bool(table.redeals),
        commitment=table.commitment,
        label=me.label if me else "",
        wants_randomness=bool(me and me.randomness is None),
    )


def announcement_fragment(scene: Scene) -> Announcement:
    if not scene.view or not scene.view.history:
        return Announcement()
    event = scene.view.history[-1]
    who = scene.occupant(event.seat)
    assert who
    speaker = Occupant(who.player_id, who.badge, who.bot_level, who.bot_number)
    return Announcement(speaker, event)


def state_attributes(scene: Scene) -> str:
    """What scripts need to know. It differs at every move, so it has no template."""
    table, view, hand = scene.table, scene.view, scene.table.running_hand
    values: dict[str, object] = {"version": table.version, "stage": table.stage}
    if view and table.hand:
        values |= {"hand": table.hand.slug, "actions": table.hand.action_count, "phase": view.phase}
    if view and hand:
        clocks = (f"{seat}:{timing.deadline_ms(table, hand, seat)}" for seat in view.waiting)
        values |= {"question": hand.question, "deadlines": " ".join(clocks)}
    return "".join(f' data-{name}="{value}"' for name, value in values.items())
