"""Starts a hand from the committed seed and the players' randomness."""

from game import slugs
from game.hands import storing
from game.hands.models import Hand, HandSeat
from game.tables.play import moves, shuffling
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.snapshot import LiveHand, Stage
from game.tables.venues import venue_of


def deal(draft: Draft) -> None:
    venue = venue_of(draft.table)
    if not draft.table.next_seed:  # it was shuffling when the site was restored or upgraded
        shuffling.begin(draft)
        return
    if not venue.may_deal(draft):
        return
    table = draft.table
    occupants = [occupant for _, occupant in table.occupants()]
    hand = Hand(
        slug=slugs.new_slug(),
        venue=table.venue,
        room_id=table.room_id,
        table_id=table.id,
        started_at=draft.now,
        seed=venue.seed(table),
        seat_labels=venue.seat_labels(table),
        randomness=[occupant.randomness or "" for occupant in occupants],
    )
    seats = [
        HandSeat(player_id=who.player_id, bot_level=who.bot_level, bot_number=who.bot_number)
        for who in occupants
    ]
    state = storing.open_hand(hand, venue.rules(table), seats, is_for_coins=venue.is_for_coins)
    asked_ms = draft.now_ms + timing.deal_duration_ms(table.setup)
    draft.enter(Stage.PLAYING, hand=LiveHand(hand.pk, hand.slug, state, 0, asked_ms))
    shuffling.renew_seed(draft)
    venue.after_deal(draft, hand)
    for seat, occupant in enumerate(occupants):
        tally = state.purses[seat] if state.purses else occupant.tally
        absence = occupant.absence.in_next_deal()
        draft.update_occupant(
            seat,
            tally=tally,
            absence=absence,
            starts_on_autoplay=False,
            avoids=(),
            has_put_result_away=False,
        )
        if occupant.starts_on_autoplay:
            moves.set_autoplay(draft, seat, True)
