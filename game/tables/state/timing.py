"""When things fall due at a table. Pure functions of a snapshot."""

from zlib import crc32

from game.engine import Do, Phase
from game.engine.rules import HAND_SIZE
from game.engine.variants import variant_of
from game.tables.state.setup import Setup
from game.tables.state.snapshot import LiveHand, Occupant, Table

ABSENT_AFTER_MS = 10_000
RANDOMNESS_WAIT_MS = 5000  # for a page that is connected and silent; most have answered long before
LATENCY_ALLOWANCE_MS = 400  # a click made as the countdown ends is still on its way


def deal_duration_ms(setup: Setup) -> int:
    """Say how long the cards take to arrive, before any clock starts."""
    if variant_of(setup.rules).has_timed_deal:
        return HAND_SIZE * setup.pace.deal_card_ms
    return setup.pace.bot_pause_ms


def cards_dealt(table: Table, now_ms: int) -> int | None:
    """Count the cards that each player has, while a timed deal runs."""
    hand = table.running_hand
    if not hand or not variant_of(hand.state.rules).has_timed_deal:
        return None
    dealt = max(now_ms - table.since_ms, 0) // table.setup.pace.deal_card_ms + 1
    if dealt > HAND_SIZE:
        return None
    # Once anyone has answered, a process whose clock is behind must not rewind the deal.
    is_answered = any(not (e.dealt or e.do is Do.AUTOPLAY) for e in hand.state.history)
    return None if is_answered else dealt


def next_card_ms(table: Table, now_ms: int) -> int | None:
    """Say when the next card of a timed deal appears, which takes no write to the table."""
    dealt = cards_dealt(table, now_ms)
    return None if dealt is None else table.since_ms + dealt * table.setup.pace.deal_card_ms


def deadline_ms(table: Table, hand: LiveHand, seat: int) -> int:
    """Say when the countdown ends that a seat being asked is shown."""
    clock_ms = table.setup.pace.clock_ms(hand.state.phase)
    return max(hand.asked_ms + clock_ms, table.occupant(seat).presence.excused_until_ms)


def move_due_ms(table: Table, hand: LiveHand, seat: int) -> int:
    """Say when the site moves for a seat being asked."""
    pause_ms = table.setup.pace.bot_pause_ms
    if hand.state.autoplay[seat]:
        return hand.asked_ms + pause_ms
    if table.occupant(seat).player_id:
        return deadline_ms(table, hand, seat) + LATENCY_ALLOWANCE_MS
    # Like a person, a bot varies and is slower to lead. Its cards must not affect the pause.
    percent = 60 + crc32(f"{hand.question}.{seat}".encode()) % 80
    is_leading = hand.state.phase is Phase.PLAYING and hand.state.to_beat is None
    return hand.asked_ms + pause_ms * (percent + 30 * is_leading) // 100


def absence_due_ms(occupant: Occupant, allowed_ms: int = ABSENT_AFTER_MS) -> int | None:
    if occupant.presence.away_since_ms is None:
        return None
    return max(occupant.presence.away_since_ms + allowed_ms, occupant.presence.excused_until_ms)


def idle_due_ms(table: Table, occupant: Occupant) -> int:
    """Say when someone who has not asked for the next hand loses the seat."""
    return max(table.since_ms + table.setup.idle_ms, occupant.presence.excused_until_ms)


def escape_due_ms(table: Table, occupant: Occupant) -> int | None:
    may_escape = occupant.absence.may_escape and not table.setup.waits_for_the_absent
    return absence_due_ms(occupant) if may_escape else None


def playing_due_ms(table: Table, hand: LiveHand) -> int:
    escapes = (escape_due_ms(table, person) for _, person in table.people())
    moves = (move_due_ms(table, hand, seat) for seat in hand.state.waiting)
    return min([*moves, *filter(None, escapes)])


def shuffle_due_ms(table: Table) -> int:
    is_awaited = any(
        person.randomness is None and person.presence.is_connected for _, person in table.people()
    )
    time_to_read_ms = 2 * table.setup.pace.bot_pause_ms if table.redeals else 0
    return table.since_ms + max(RANDOMNESS_WAIT_MS * is_awaited, time_to_read_ms)
