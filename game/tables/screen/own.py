"""What only the seated viewer is shown: the cards in hand, and the buttons."""

from django.utils.safestring import SafeString

from game import wording
from game.engine import Do, Phase
from game.engine.cards import Cards, Rank
from game.engine.variants import variant_of
from game.engine.view import ALERT_AT
from game.hands.templatetags.cards import named_row
from game.tables.fragment import Fragment
from game.tables.state.scene import Scene

_YES = (Do.CALL, Do.GRAB, Do.DOUBLE, Do.CHALLENGE, Do.FOLLOW)


class OwnCards(Fragment, frozen=True):
    cards: Cards = ()
    wild_rank: Rank | None = None

    def html(self, language: str) -> SafeString:
        row = named_row(self.cards, self.wild_rank, language) if self.cards else ""
        return SafeString(
            f'<div id="own-cards" role="group" aria-labelledby="own-name">{row}</div>'
        )


class Controls(Fragment, frozen=True):
    """The buttons that answer the open question. A script adds its name to each click."""

    phase: Phase | None = None
    offers: frozenset[Do] = frozenset()
    bids: tuple[int, ...] = ()
    can_beat: bool = True
    may_super_double: bool = False
    is_last_play: bool = False
    concedes: int = 0  # in all, after the grab that is on offer
    hint_price: str = ""

    @property
    def decline(self) -> str:
        return str(wording.DECLINES[self.phase]) if self.phase else ""

    @property
    def accept(self) -> tuple[Do, str] | None:
        return next(((do, str(wording.CALLS[do])) for do in _YES if do in self.offers), None)

    @property
    def bid_buttons(self) -> list[tuple[int, str, bool]]:
        return [(points, wording.bid_name(points), points in self.bids) for points in (1, 2, 3)]


class Extras(Fragment, frozen=True):
    """Buttons that answer no question."""

    may_counter: bool = False
    reveal_times: int = 0
    autoplay_switch: str = ""
    is_on_autoplay: bool = False
    is_dealing: bool = False


def own_cards_fragment(scene: Scene) -> OwnCards:
    view = scene.view
    if not view or scene.seat is None:
        return OwnCards()
    return OwnCards(view.cards, view.wild_rank)


def controls_fragment(scene: Scene) -> Controls:
    view, seat = scene.view, scene.seat
    if not view or seat is None or seat not in view.waiting or view.autoplay[seat]:
        return Controls()
    can_beat = view.to_beat is None or view.has_a_move()
    offers = view.offers - {Do.COUNTER, Do.REVEAL}
    may_super_double = view.rules.super_double and Do.DOUBLE in offers
    is_last_play = (
        Do.PLAY in offers
        and len(view.cards) <= ALERT_AT
        and any(move.combination.size == len(view.cards) for move in view.moves())
    )
    is_conceding = Do.GRAB in offers and variant_of(view.rules).concedes_cards
    concedes = view.conceded + 1 if is_conceding else 0
    return Controls(
        view.phase, offers, view.bids, can_beat, may_super_double, is_last_play, concedes
    )


def extras_fragment(scene: Scene) -> Extras:
    view, seat, hand = scene.view, scene.seat, scene.table.running_hand
    if not view or not hand or seat is None:
        return Extras()
    reveal_times = 2 if Do.REVEAL in view.offers else 0
    if reveal_times and view.phase is Phase.DEALING:
        reveal_times = variant_of(view.rules).reveal_times(view.counts[seat]) or 0
    return Extras(
        Do.COUNTER in view.offers,
        reveal_times,
        hand.autoplay_switch(seat),
        view.autoplay[seat],
        is_dealing=view.phase is Phase.DEALING,
    )
