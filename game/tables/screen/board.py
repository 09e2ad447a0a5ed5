"""What is shown in the middle: the bottom cards, the multiplier, the counter, the stage."""

from functools import cache, partial
from itertools import repeat

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from game import wording
from game.engine import Phase
from game.engine.cards import BIG_JOKER, RANK_OF, SMALL_JOKER, Card, Cards, Rank
from game.engine.stakes import Factor, multiplier
from game.engine.view import unseen_ranks
from game.tables.fragment import Fragment, VenueFragment
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Closure, Occupant, Stage
from game.tables.venues import venue_of

_FIRST_WORDS = (Phase.BIDDING, Phase.CALLING)
_WHY_CLOSED = {
    Closure.EMPTY: _("Everyone has left."),
    Closure.UNANSWERED: _("Nobody answered for two deals in a row. No coins have moved."),
    Closure.VOID: _("An operator has cancelled the hand. No coins have moved."),
    Closure.SWITCHED_OFF: _("This room is closed."),
    Closure.PLAYED_OUT: _("Its last hand has been played."),
    Closure.MAINTENANCE: _("The site closed for maintenance before the next deal."),
}


class Board(Fragment, frozen=True):
    rate: int
    multiplier: int = 0
    factors: tuple[Factor, ...] = ()
    bottom: Cards = ()
    hidden_bottom: int = 0
    wild_rank: Rank | None = None
    cap: int | None = None

    @property
    def lines(self) -> list[tuple[str, int]]:
        return [(str(wording.CAUSES[factor.cause]), factor.times) for factor in self.factors]

    @property
    def bonus(self) -> tuple[str, int] | None:
        pairs = zip(self.factors, self.lines, strict=True)
        return next((line for factor, line in pairs if factor.cause.startswith("bottom_")), None)


class FaceUp(Fragment, frozen=True):
    card: Card | None = None
    holder: Occupant | None = None


class CounterColumn(Fragment, frozen=True):
    rank: Rank
    count: int

    @property
    def name(self) -> str:
        short_names = {
            SMALL_JOKER: pgettext("counter: small joker", "jk"),
            BIG_JOKER: pgettext("counter: big joker", "JK"),
            BIG_JOKER + 1: pgettext("counter: wild card", "W"),
        }
        return short_names.get(self.rank) or wording.rank_name(self.rank)


class Counter(Fragment, frozen=True):
    left: tuple[int, ...] = ()  # by rank
    lowest: Rank = 0  # in the deck

    def without(self, cards: Cards) -> "Counter":
        """Count off what another seat has played."""
        if not self.left:
            return self
        left = list(self.left)
        for card in cards:
            left[RANK_OF[card]] -= 1
        return Counter(tuple(left), self.lowest)

    def html(self, language: str) -> SafeString:
        ranks = reversed(range(self.lowest, len(self.left)))
        columns = "".join(map(_column, ranks, reversed(self.left), repeat(language)))
        return SafeString(
            f'<div id="counter" role="group" aria-labelledby="counter-name">{columns}</div>'
        )


@cache
def _column(rank: Rank, count: int, language: str) -> str:
    return CounterColumn(rank, count).html(language)


class Interval(VenueFragment, frozen=True):
    """What the table is doing while no hand runs."""

    stage: Stage | None = None
    closure: Closure | None = None
    is_redeal: bool = False
    has_free_seat: bool = False
    has_bots: bool = False
    ready_after: int | None = None  # for a viewer who has yet to ask for the next hand

    @property
    def why_closed(self) -> str:
        return str(_WHY_CLOSED[self.closure]) if self.closure else ""


def board_fragment(scene: Scene) -> Board:
    view, rate = scene.view, scene.table.setup.rules.rate
    if view is None:
        return Board(rate)
    # The landlord is shown the larger stake; a spectator, what the farmers share.
    farmer = scene.seat
    if farmer is not None and farmer == view.landlord:
        farmer = max(view.rules.seats_after(farmer), key=partial(multiplier, view.factors))
    return Board(
        view.rules.rate,
        multiplier(view.factors, farmer),
        tuple(factor for factor in view.factors if factor.farmer in (None, farmer)),
        view.bottom,
        0 if view.bottom else view.rules.bottom_size,
        view.wild_rank,
        view.rules.farmer_cap,
    )


def face_up_fragment(scene: Scene) -> FaceUp:
    view = scene.view
    if not view or not view.face_up or view.phase not in _FIRST_WORDS or view.first is None:
        return FaceUp()
    return FaceUp(view.face_up, scene.identity(view.first))


def counter_fragment(scene: Scene) -> Counter:
    view = scene.view
    if not view or scene.seat is None or not scene.table.setup.card_counter:
        return Counter()
    if view.phase in (Phase.DEALING, Phase.FINISHED):
        return Counter()
    return Counter(unseen_ranks(view), RANK_OF[view.rules.deck[0]])


def interval_fragment(scene: Scene) -> Interval:
    table = scene.table
    if scene.view:
        return Interval()
    if table.stage is Stage.CLOSED:
        details = venue_of(table).details(table)
        return Interval(table.stage, table.closure, venue=table.venue, details=details)
    if table.stage is Stage.WAITING:
        return Interval(
            table.stage,
            has_free_seat=not all(table.seats),
            has_bots=table.setup.bot_wait_ms is not None,
            ready_after=table.hands_played if scene.is_asked_to_get_ready else None,
        )
    return Interval(table.stage, is_redeal=bool(table.redeals))
