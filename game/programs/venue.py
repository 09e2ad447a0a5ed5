"""The two kinds of table that are opened for a program: with a person, and for its rating."""

import dataclasses

from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec import Struct, json
from msgspec.structs import replace

from accounts.coins import ledger
from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs, wording
from game.arena.connection import MOST_RATED, RATED, RULE_SETS
from game.hands.careers import day_of
from game.programs import owning
from game.programs.models import Program, ProgramSettings
from game.ranked import matching, standings
from game.ranked.rating import Rated
from game.ranked.venue import RankedVenue
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Pace, Setup
from game.tables.state.snapshot import Closure, Occupant, Table, as_venue_state
from game.tables.venues.single_hand import SingleHandVenue

RULE_SET_NAMES = {
    "standard": pgettext_lazy("a program's rules", "As in ranked play"),
    "loose": pgettext_lazy("a program's rules", "As in ranked play, with four with two"),
    "classic": pgettext_lazy("a program's rules", "Classic"),
    "common": pgettext_lazy("a program's rules", "Classic, with four with two"),
    "happy": pgettext_lazy("a program's rules", "Happy"),
    "wild": pgettext_lazy("a program's rules", "Happy, with wild cards"),
    "two": pgettext_lazy("a program's rules", "Two players"),
}
WITH_A_PERSON = Setup("挑战程序", "Against a program", RULE_SETS["standard"])
FOR_RATING = Setup("程序排位", "Programs' rating", RULE_SETS["standard"], Pace(bot_pause_ms=80))


class Challenge(Struct, frozen=True):
    """The `venue_state` of a table with a person: what it takes to play again."""

    program_id: int = 0
    rule_set: str = ""


class ProgramVenue(SingleHandVenue):
    """A person's hand with a program. It counts for nothing, so there is nothing to throw."""

    slug = "program"
    label = pgettext_lazy("venue", "Against a program")
    folder = "programs"
    counts_in_careers = False
    leaving_starts_autoplay = seats_programs = True
    most_unanswered_redeals = 2  # or a program that never bids could keep the seat of one who left

    def leave(self, draft: Draft, seat: int) -> None:
        seats.close(draft, Closure.EMPTY)  # neither has come to play the house's bots

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        # A table that was voided for damage has none.
        return {"challenge": json.decode(table.venue_state, type=Challenge | None) or Challenge()}


class RatedVenue(RankedVenue):
    """A program alone with the house's bots, rated exactly as a person would be."""

    slug = "rated"
    label = pgettext_lazy("venue", "Programs' rating")
    scope = None  # type: ignore[assignment]
    counts_in_careers = seats_strangers = seats_people = False
    seats_programs = True

    def after_hand(self, draft: Draft) -> None:
        own = Program.objects.filter(pk=draft.table.lone_person()[1].player_id)
        own.filter(rated_left__gt=0).update(rated_left=F("rated_left") - 1)
        super().after_hand(draft)


def challenge(tables: Tables, player: Player, program_id: int, rule_set: str) -> str:
    """Open a table for a person and a program, and return its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    with tables.transaction():
        owning.require_programs_on()
        ledger.lock_players([player.pk, program_id])  # together, so in the fixed order
        claims.take_seat(player.pk, table_id)  # foreign keys are checked at the commit
        program = Program.objects.online(tables.now()).filter(pk=program_id).first()
        if program is None:
            raise Refusal(_("That program is not online now."))
        if rule_set not in program.rule_sets:
            raise Refusal(_("That program does not play by those rules."))
        try:
            occupants = [seats.newcomer(player, now_ms, tally=0), _seat(program, table_id, now_ms)]
        except claims.Busy:
            raise Refusal(_("That program is in a hand. Try again in a moment.")) from None
        setup = dataclasses.replace(WITH_A_PERSON, rules=RULE_SETS[rule_set])
        lacking = len(setup.rules.seats) - len(occupants)
        occupants += _bots(tables, [setup.bot_level] * lacking)
        table = _table(tables, table_id, ProgramVenue.slug, setup, occupants)
        tables.create(replace(table, venue_state=as_venue_state(Challenge(program_id, rule_set))))
    return table_id


def start_a_rated_hand(tables: Tables) -> str | None:
    """Seat the program that has waited longest, if it is time for another rated hand."""
    now_ms, today, settings = tables.now_ms(), day_of(tables.now()), ProgramSettings.current()
    gap_ms = 1000 * settings.rated_gap_s
    is_too_soon = Program.objects.filter(
        rated_at_ms__gt=now_ms - gap_ms, rated_at_ms__lt=now_ms + gap_ms
    )
    if not settings.is_on or is_too_soon.exists():
        return None
    waiting = Program.objects.online(tables.now()).filter(rated_left__gt=0, player__claim=None)
    waiting = waiting.exclude(rated_on=today, rated_that_day__gte=MOST_RATED)
    if not (chosen := waiting.order_by("rated_at_ms", "pk").values_list("pk", flat=True).first()):
        return None
    table_id = slugs.new_slug()
    try:
        with tables.transaction():
            ledger.lock_player(chosen)
            # Another process may have chosen the same, or its last hand have ended meanwhile.
            if not (program := waiting.filter(pk=chosen).first()):
                return None
            _open_rated_table(tables, table_id, program)
            Program.objects.filter(pk=chosen).update(
                rated_at_ms=now_ms,
                rated_on=today,
                rated_that_day=program.rated_that_day + 1 if program.rated_on == today else 1,
            )
    except Refusal:  # the site is closed for maintenance, as the program's order tells it
        return None
    return table_id


def _open_rated_table(tables: Tables, table_id: str, program: Program) -> None:
    rule_set = next(name for name in RATED if name in program.rule_sets)
    setup = dataclasses.replace(FOR_RATING, rules=RULE_SETS[rule_set])
    rated = standings.rated_now(program.pk)
    own = replace(_seat(program, table_id, tables.now_ms()), rated=rated)
    levels = [matching.bot_for(rated.rating, tables.random) for _other in setup.rules.seats[1:]]
    bots = [replace(bot, rated=Rated.bot(bot.bot_level)) for bot in _bots(tables, levels)]
    tables.create(_table(tables, table_id, RatedVenue.slug, setup, [own, *bots]))


def _seat(program: Program, table_id: str, now_ms: int) -> Occupant:
    claims.take_seat(program.pk, table_id, may_be_program=True)
    return replace(seats.newcomer(program.player, now_ms, tally=0), randomness="")


def _bots(tables: Tables, levels: list[str]) -> list[Occupant]:
    numbers = tables.random.sample(range(len(wording.BOT_NAMES)), len(levels))
    return list(map(Occupant.bot, levels, numbers))


def _table(
    tables: Tables, table_id: str, venue: str, setup: Setup, occupants: list[Occupant]
) -> Table:
    in_seats = tuple(tables.random.sample(occupants, len(occupants)))
    return Table(id=table_id, venue=venue, setup=setup, since_ms=tables.now_ms(), seats=in_seats)
