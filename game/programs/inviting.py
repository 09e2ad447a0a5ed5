"""Bringing a program to a table that people have opened. Its venue says who may, and where."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from game.arena import connection
from game.programs import owning
from game.programs.models import Program, ProgramSettings
from game.tables.seating import claims
from game.tables.state.changing import Draft
from game.tables.venues import venue_of


def free_programs(now: datetime) -> list[Program]:
    """List those that wait for people. A match would keep the others from their rated hands."""
    if not ProgramSettings.current().is_on:
        return []
    free = Program.objects.online(now).filter(rated_left=0, player__claim=None)
    return list(free.select_related("player").order_by("pk"))


def seat(draft: Draft, player_id: int, program_id: int) -> None:
    """Seat a program, as this player asks. May raise Refusal."""
    table = draft.table
    if table.has(player_id) and table.has(program_id):  # a double tap
        return
    owning.require_programs_on()
    if not (program := Program.objects.online(draft.now).filter(pk=program_id).first()):
        raise Refusal(_("That program is not online now."))
    if not connection.covers(program.rule_sets, table.setup.rules):
        raise Refusal(_("That program does not play by those rules."))
    if program.rated_left:
        raise Refusal(_("That program is playing for its rating."))
    try:
        venue_of(table).seat_program(draft, player_id, program.player)
    except claims.Busy:
        raise Refusal(_("That program is in a hand. Try again in a moment.")) from None
