"""A tournament's entries as a table: on its admin page, and as CSV."""

from collections.abc import Iterator

from django.db.models import Max
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.tournaments.models import Entry, Seat, Tournament


def entries_of(tournament: Tournament) -> list[Entry]:
    """The field by rank, and then those who did not start."""
    left_out = tournament.entries.exclude(withdrawal="").order_by("pk")
    return [*tournament.field().select_related("player"), *left_out.select_related("player")]


def state_of(entry: Entry) -> str:
    if entry.withdrawal:
        return entry.get_withdrawal_display()
    if entry.removed_in:
        return str(Entry.Withdrawal.REMOVED.label)
    if entry.player_id is None:
        return pgettext("tournament", "Bot")
    if entry.tournament.status == Tournament.Status.OPEN:
        return _("Checked in") if entry.is_checked_in else _("Signed up")
    return ""


def rows(tournament: Tournament) -> Iterator[list[object]]:
    """The coins are those that have moved, so a prize shows only once it is paid."""
    seats = Seat.objects.filter(entry__tournament=tournament).exclude(points=None)
    points = {
        (pk, number): won for pk, number, won in seats.values_list("entry", "round", "points")
    }
    rounds = range(1, (seats.aggregate(last=Max("round"))["last"] or 0) + 1)
    headings = [_("final place"), _("player"), _("Player number"), _("status")]
    headings += [pgettext("tournament", "score"), _("entry fee"), _("Refunded"), _("prize")]
    yield [*map(capfirst, headings), *(_("Round %(number)s") % {"number": n} for n in rounds)]
    is_finished = tournament.status == Tournament.Status.FINISHED
    for entry in entries_of(tournament):
        yield [
            entry.place,
            entry.name,
            entry.player_id,
            state_of(entry),
            entry.score if tournament.started_at and not entry.withdrawal else None,
            entry.fee,
            entry.fee if entry.withdrawal or tournament.status in Tournament.CALLED_OFF else 0,
            entry.prize if is_finished else 0,
            *(points.get((entry.pk, number)) for number in rounds),
        ]
