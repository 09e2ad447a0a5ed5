"""From a committed seed and the players' randomness to a running hand."""

from game import slugs
from game.engine import Action, Do
from game.history import hands
from game.models import Hand, HandSeat
from game.tables.state import timing
from game.tables.state.clock import as_datetime
from game.tables.state.draft import Draft
from game.tables.state.snapshot import LiveHand, Stage
from game.tables.venues import kind_of


def begin_shuffle(draft: Draft) -> None:
    for seat, _ in draft.table.people():
        draft.update_occupant(seat, randomness=None)
    draft.enter(Stage.SHUFFLING, seed=draft.site.random.randbytes(32).hex(), outcomes=())


def add_randomness(draft: Draft, seat: int, commitment: str, randomness: str) -> None:
    """Each seat has one say, and only after it has been shown this seed's commitment."""
    table = draft.table
    is_open = table.stage is Stage.SHUFFLING and table.commitment == commitment
    if is_open and table.occupant(seat).randomness is None:
        draft.update_occupant(seat, randomness=randomness)


def deal(draft: Draft) -> None:
    draft.need_lock()
    if not kind_of(draft.table).may_deal(draft):
        return
    table = draft.table
    occupants = [occupant for _, occupant in table.occupants()]
    hand = Hand(
        slug=slugs.new_slug(),
        venue=table.venue,
        room_id=table.room_id,
        table_id=table.id,
        started_at=as_datetime(draft.now_ms),
        seed=table.seed,
        seat_labels=[occupant.label for occupant in occupants],
        randomness=[occupant.randomness or "" for occupant in occupants],
    )
    seats = [
        HandSeat(player_id=who.player_id, bot_level=who.bot_level, bot_number=who.bot_number)
        for who in occupants
    ]
    state = hands.open_hand(hand, kind_of(table).rules(table), seats)
    asked_ms = draft.now_ms + timing.deal_duration_ms(table.setup)
    draft.enter(Stage.PLAYING, hand=LiveHand(hand.pk, hand.slug, state, 0, asked_ms))
    for seat, occupant in enumerate(occupants):
        tally = state.purses[seat] if state.purses else occupant.tally
        draft.update_occupant(seat, tally=tally, escapes=0, starts_on_autoplay=False)
        if occupant.starts_on_autoplay:
            draft.add_action(Action(seat, Do.AUTOPLAY, on=True))
