"""A tournament's entries as a table: on its admin page, and as CSV."""

from collections.abc import Iterator

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.tournaments.lifecycle import recounting
from game.tournaments.models import Entry, Tournament


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    """List the field by rank, and then those who did not start."""
    is_left_out = ExpressionWrapper(~Q(withdrawal=""), BooleanField())
    by_rank = tournament.field().query.order_by
    return tournament.entries.order_by(is_left_out, *by_rank).select_related("player")


def state_of(entry: Entry) -> str:
    if entry.withdrawal:
        return entry.get_withdrawal_display()
    if entry.removed_in:
        return str(Entry.Withdrawal.REMOVED.label)
    if entry.player_id is None:
        return pgettext("tournament", "Bot")
    if entry.tournament.is_open:
        return _("Checked in") if entry.is_checked_in else _("Signed up")
    return ""


def rows(tournament: Tournament) -> Iterator[list[object]]:
    """Give the CSV's rows. They show coins that have moved, so a prize only once it is paid."""
    parts = list(_parts_of_the_score(tournament))
    headings = [_("final place"), _("player"), _("Player number"), _("status")]
    headings += [pgettext("tournament", "score"), _("entry fee"), _("Refunded"), _("prize")]
    yield [*map(capfirst, headings), *(capfirst(heading) for heading, _figures in parts)]
    is_finished = tournament.status == Tournament.Status.FINISHED
    for entry in entries_of(tournament):
        yield [
            entry.place,
            entry.name,
            entry.player_id,
            state_of(entry),
            entry.score if tournament.started_at and not entry.withdrawal else None,
            entry.fee,
            entry.fee if entry.withdrawal or tournament.is_called_off else 0,
            entry.prize if is_finished else 0,
            *(figures.get(entry.pk) for _heading, figures in parts),
        ]


def _parts_of_the_score(tournament: Tournament) -> Iterator[tuple[str, dict[int, int]]]:
    """Give the columns that add up to the score: each one's heading, and its figures by entry."""
    if not tournament.started_at:
        return
    field = tournament.field().values_list("pk", flat=True)
    yield _("starting score"), dict.fromkeys(field, tournament.terms.starting_score)
    points = recounting.points_by_round(tournament)
    carried = {each.number: each.carried for each in recounting.ended_rounds(tournament, points)}
    for number in sorted(points):
        yield _("Round %(number)s") % {"number": number}, points[number]
        if carried.get(number):
            heading = _("Scaled or reset after round %(number)s") % {"number": number}
            yield heading, carried[number]
