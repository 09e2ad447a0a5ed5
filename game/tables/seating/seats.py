"""Putting people in seats and taking them out, with their claims."""

from collections.abc import Iterable

from msgspec.structs import replace

from accounts.models import Player
from accounts.progress.badges import badge_of
from game import wording
from game.tables.models import Claim
from game.tables.seating import claims
from game.tables.state.absence import ARRIVAL_MS, Presence
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Closure, Occupant, Stage, Table


def newcomer(player: Player, now_ms: int, *, tally: int) -> Occupant:
    presence = Presence.expected(now_ms)
    return Occupant(
        player.pk, badge_of(player), tally=tally, ready_since_ms=now_ms, presence=presence
    )


def new_bot(draft: Draft, level: str, *, unlike: Iterable[int] = ()) -> Occupant:
    """Make a bot whose number, and so name, is none of `unlike` and no other seat's."""
    taken = {*unlike, *(who.bot_number for _, who in draft.table.occupants() if not who.player_id)}
    free = [number for number in range(len(wording.BOT_NAMES)) if number not in taken]
    return Occupant.bot(level, draft.tables.random.choice(free) if free else max(taken) + 1)


def seat_person(
    draft: Draft, seat: int, occupant: Occupant, *, may_be_program: bool = False
) -> None:
    """Claim the seat and fill it. May raise Busy."""
    assert occupant.player_id
    claims.take_seat(occupant.player_id, draft.table.id, may_be_program=may_be_program)
    # An answer that was given at another table was not made for this table's seed.
    draft.put(seat, replace(occupant, randomness=None))


def unseat(draft: Draft, seat: int) -> None:
    """Empty a seat between hands. The last person out closes the table."""
    if player_id := draft.table.occupant(seat).player_id:
        claims.give_up_seat(player_id, draft.table)
        # A player who is seated here again must be reported as connected again.
        links = draft.table.links.items()
        draft.update(links={key: tuple(pk for pk in pks if pk != player_id) for key, pks in links})
    draft.put(seat, None)
    if not draft.table.company():
        close(draft, Closure.EMPTY)
    elif draft.table.stage is Stage.SHUFFLING:
        draft.enter(Stage.WAITING, redeals=0, unanswered_redeals=0)


def join_bench(draft: Draft, player: Player) -> None:
    """Claim the table, and wait behind those who already do. May raise Busy."""
    claims.take_seat(player.pk, draft.table.id)
    draft.update(bench=(*draft.table.bench, Occupant(player.pk, badge_of(player))))


def leave_bench(draft: Draft, player_id: int) -> None:
    claims.give_up_seat(player_id, draft.table)
    draft.update(bench=tuple(who for who in draft.table.bench if who.player_id != player_id))


def move_person(source: Draft, old_seat: int, target: Draft, new_seat: int) -> None:
    """Reseat a person between hands. One who has yet to connect gets no more time for it."""
    person = source.table.occupant(old_seat)
    unseat(source, old_seat)
    presence = person.presence
    if presence.is_connected:  # to the old table
        presence = presence.away_from(target.now_ms + ARRIVAL_MS)
    seat_person(target, new_seat, replace(person, presence=presence))


def close(draft: Draft, closure: Closure) -> None:
    """Free everyone. They stay in the snapshot, so that its last screen can still be shown."""
    for person in draft.table.company():
        assert person.player_id
        claims.give_up_seat(person.player_id, draft.table)
    draft.enter(Stage.CLOSED, closure=closure)


def called_away(table: Table) -> list[int]:
    """List the seats of those whose claim has been wanted elsewhere since they sat down."""
    called = Claim.objects.filter(table=table.id, tournament__isnull=False)
    player_ids = set(called.values_list("pk", flat=True))
    return [seat for seat, person in table.people() if person.player_id in player_ids]
