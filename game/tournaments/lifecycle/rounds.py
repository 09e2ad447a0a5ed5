"""Opens a round's tables, and brings people to them."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from game import slugs
from game.realtime.clock import as_datetime
from game.tables.models import Claim
from game.tables.play import absence, moves
from game.tables.seating import seats
from game.tables.state.absence import ARRIVAL_MS, ESCAPES_TO_LOCK, Absence
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tournaments.core import pairing
from game.tournaments.models import Entry, Seat, Tournament
from game.tournaments.venue import EventVenue

# Tables of bots alone share about 50 moves a second, but none is slower than a table of people.
BOT_TABLE_PAUSE_MS = 20
SHORTEST_BOT_PAUSE_MS = 100
# A large round first shows everybody the table, and then deals at one table after another.
SHOWING_A_TABLE_MS, DEALING_A_TABLE_MS = 15, 80


def call_from_other_tables(tables: Tables, tournament: Tournament) -> None:
    """Unseat entrants who are between hands. Use no transaction: a table's lock comes first."""
    called = tournament.claims.exclude(table=None).exclude(table__tournament=tournament)
    # A player whose table is damaged comes late, like one in a hand; the others do not wait.
    tables.change_each(
        (table_id, partial(absence.leave_between_hands, player_id=player_id))
        for player_id, table_id in called.values_list("pk", "table")
    )


def seat_round(tables: Tables, tournament: Tournament) -> None:
    """Draw the locked tournament's round, and open its tables."""
    now_ms = tables.now_ms()
    field = {entry.pk: entry for entry in tournament.remaining().select_related("player")}
    claims = tournament.claims.order_by("pk").select_for_update().in_bulk()
    contestants = [entry.contestant for entry in field.values()]
    draw = pairing.draw(contestants, tournament.stage.format, tables.random)
    trios = [[field[each.number] for each in trio] for trio in draw.tables]
    has_people = [any(entry.is_played_by_a_person for entry in trio) for trio in trios]
    setup = setup_of(tournament)
    hurried = _hurried(setup, bot_tables=has_people.count(False))
    taken = []
    for number, (trio, is_peopled) in enumerate(zip(trios, has_people, strict=True)):
        start_ms = now_ms + (len(trios) - 1) * SHOWING_A_TABLE_MS + number * DEALING_A_TABLE_MS
        table = Table(
            id=slugs.new_slug(),
            venue=EventVenue.slug,
            tournament_slug=tournament.slug,
            setup=setup if is_peopled else hurried,
            since_ms=start_ms,
            seats=tuple(
                _person(entry, claims[entry.player_id], start_ms)
                if entry.is_played_by_a_person
                else Occupant.bot(setup.bot_level, entry.bot_number, entry.score)
                for entry in trio
            ),
        )
        tables.create(table)
        people = [entry.player_id for entry in trio if entry.is_played_by_a_person]
        Claim.objects.filter(pk__in=people, table=None).update(table=table.id)
        taken += [
            Seat(entry=entry, round=tournament.round, table_id=table.id, seat=seat)
            for seat, entry in enumerate(trio)
        ]
    Seat.objects.bulk_create(taken)
    late = [pk for pk, claim in claims.items() if claim.table_id]
    tournament.entries.filter(is_late=True).update(is_late=False)
    tournament.remaining().filter(player__in=late).update(is_late=True)
    for bye in draw.byes:
        tournament.entries.filter(pk=bye.number).update(byes=bye.byes + 1)
    tournament.is_in_break = False
    tournament.save()


def latecomers(tournament: Tournament) -> list[Seat]:
    """Find the waiting seats of those whose earlier hand has now ended."""
    late = Seat.objects.filter(entry__tournament=tournament, entry__is_late=True, points=None)
    return list(late.filter(entry__player__claim__table=None).select_related("entry"))


def admit_latecomers(tables: Tables, tournament: Tournament) -> None:
    """Bring the locked tournament's latecomers to their seats."""
    for seat in latecomers(tournament):
        tables.change(seat.table_id, partial(_admit, seat=seat))


def _admit(draft: Draft, seat: Seat) -> None:
    """Take the seat back from auto-play, and expect the player like anyone just seated."""
    assert seat.entry.player
    if draft.table.stage is Stage.CLOSED:
        return
    Claim.objects.filter(pk=seat.entry.player.pk).update(table=draft.table.id)
    Entry.objects.filter(pk=seat.entry_id).update(is_late=False)
    if not seat.entry.player.is_banned(draft.now):
        person = draft.table.occupant(seat.seat)
        presence = person.presence
        if not presence.is_connected:
            presence = presence.away_from(draft.now_ms + ARRIVAL_MS)
        draft.update_occupant(
            seat.seat,
            presence=presence,
            absence=person.absence.countable(),
            starts_on_autoplay=False,
        )
        moves.set_autoplay(draft, seat.seat, False)


def _person(entry: Entry, claim: Claim, now_ms: int) -> Occupant:
    assert entry.player
    is_late, is_banned = bool(claim.table_id), entry.player.is_banned(as_datetime(now_ms))
    is_locked = claim.is_locked and not is_late
    # The claim says whether a lock still holds: an operator may have lifted it.
    run = entry.escapes if entry.escapes < ESCAPES_TO_LOCK else 0
    absence = Absence(
        has_left=entry.has_left,
        is_counted=entry.has_escaped or is_late or is_banned,
        earlier_escapes=ESCAPES_TO_LOCK if is_locked else run,
    )
    return structs.replace(
        seats.newcomer(entry.player, now_ms, tally=entry.score),
        absence=absence,
        starts_on_autoplay=entry.is_on_autoplay or not absence.may_escape,
    )


def setup_of(tournament: Tournament) -> Setup:
    setup = tournament.terms.setup
    return replace(setup, rules=replace(setup.rules, rate=tournament.base))


def _hurried(setup: Setup, bot_tables: int) -> Setup:
    pause_ms = max(BOT_TABLE_PAUSE_MS * bot_tables, SHORTEST_BOT_PAUSE_MS)
    pace = replace(setup.pace, bot_pause_ms=min(pause_ms, setup.pace.bot_pause_ms))
    return replace(setup, pace=pace)
