"""The invitation: a seat, a place in the queue, or only watching."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.auth import guests
from accounts.refusals import Refusal
from game.friends import invites
from game.private import queueing, seating, turns, venue
from game.private.terms import preview_of, terms_of
from game.private.views.moving import move_to
from game.tables.runtime.process import tables
from game.tables.state.snapshot import Stage, Table
from game.tables.venues import venue_of
from game.tables.views.table import read_or_404


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, table_id: str) -> HttpResponse:
    """Offer a seat. Only a POST takes it, since chat apps open links to preview them."""
    table = private_or_404(table_id)
    if "ask" in request.POST:
        return _ask_for_a_seat(request, table)
    if "queue" in request.POST:
        return _join_queue(request, table)
    if request.method == "POST":
        return sit_down(request, table)
    if table.stage is not Stage.CLOSED and table.has(request.user.pk):
        return redirect("table", table.id)
    context = {
        "table_id": table.id,
        "link_preview": preview_of(request, table),
        "terms": terms_of(table),
        "occupants": table.seats,
        "waiters": table.bench,
        "has_free_seat": turns.has_free_seat(table),
        "obstacle": seating.obstacle(table, request.user.pk),
        "is_open": table.stage is not Stage.CLOSED,
        "may_watch": not venue_of(table).why_not_watch(table, request.user.pk),
        "may_ask": seating.may_ask_for_a_seat(table, request.user.pk),
    }
    return render(request, "private/invitation.html", context)


def sit_down(request: HttpRequest, table: Table) -> HttpResponse:
    """Take a free seat. With none, the invitation asks whether to queue or only watch."""
    if turns.has_free_seat(table) and not seating.obstacle(table, request.user.pk):
        try:
            tables.change(table.id, partial(seating.join, player=guests.ensure_player(request)))
        except Refusal as refusal:
            messages.warning(request, str(refusal))
    return redirect("invitation", table.id)


def _join_queue(request: HttpRequest, table: Table) -> HttpResponse:
    if not seating.obstacle(table, request.user.pk):
        player = guests.ensure_player(request)
        invited = invites.standing(timezone.now()).filter(recipient=player, table_id=table.id)
        try:
            if invited.exists():  # and so may come from another table, as to a free seat
                move_to(table.id, player, queueing.join)
            else:
                tables.change(table.id, partial(queueing.join, player=player))
        except Refusal as refusal:
            messages.warning(request, str(refusal))
    return redirect("invitation", table.id)


def _ask_for_a_seat(request: HttpRequest, table: Table) -> HttpResponse:
    if seating.may_ask_for_a_seat(table, request.user.pk):
        asker = guests.ensure_player(request)
        try:
            tables.change(table.id, partial(seating.ask_for_a_seat, player=asker))
            return redirect("table", table.id)
        except Refusal as refusal:
            messages.warning(request, str(refusal))
    return redirect("invitation", table.id)


def private_or_404(table_id: str) -> Table:
    table = read_or_404(table_id)
    if not venue.takes_invitations(table):
        raise Http404
    return table
