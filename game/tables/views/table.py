from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth import guests, sightings
from accounts.club import maintenance
from accounts.errands import Errand, queued_as
from accounts.languages import local_name
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import fresh_page
from game.hands.models import HandSeat
from game.tables.fragment import templates_for
from game.tables.models import Claim
from game.tables.play import absence, talk
from game.tables.runtime.process import tables
from game.tables.screen.viewer import Screen, layout_context
from game.tables.seating import claims
from game.tables.state.snapshot import Stage, Table
from game.tables.state.store import NoSuchTable
from game.tables.venues import venue_of

JUST_LOGGED_IN = "just_logged_in"  # in the session: the lobby sends the player back to the hand


def note_login(request: HttpRequest, user: Player, **signal: Any) -> None:
    if claims.whereabouts(user.pk):
        request.session[JUST_LOGGED_IN] = True


def read_or_404(table_id: str) -> Table:
    try:
        return tables.read(table_id)
    except NoSuchTable:
        raise Http404 from None


@queued_as(Errand.TO_A_TABLE)
@fresh_page
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = read_or_404(table_id)
    if table.has(request.user.pk):
        path = claims.whereabouts(request.user.pk)
        if path and path != request.path and table.stage is not Stage.CLOSED:
            return redirect(path)
    elif venue_of(table).why_not_watch(table, request.user.pk) or (
        table.stage is Stage.CLOSED and _last_seat_at(table, request.user.pk)
    ):
        return redirect("table_away", table.id)
    return render(request, templates_for(table.venue, "page"), page_context(request, table))


def page_context(request: HttpRequest, table: Table) -> dict[str, object]:
    screen = Screen(request.user.pk, table, translation.get_language())
    venue, parts = venue_of(table), screen.page_parts(table, tables.now_ms())
    return {
        **layout_context(table.setup, screen.seat, parts),
        "table_id": table.id,
        "is_live": True,
        "is_at_table": table.has(request.user.pk),  # seated, or on the bench
        "phrases": talk.PHRASES,
        "thrown": talk.THROWN,
        "emoji": talk.EMOJI,
        "why_stay": venue.why_stay,
        "allows_typing": venue.allows_typing,
        "most_text_units": talk.MOST_UNITS,
        **venue.page_context(request, table),
    }


@queued_as(Errand.TO_A_TABLE)
@fresh_page
def away(request: HttpRequest, table_id: str) -> HttpResponse:
    """Explain to a viewer who has no seat at this table any more, or may not watch it."""
    table, player_id = read_or_404(table_id), request.user.pk
    why_not_watch = venue_of(table).why_not_watch(table, player_id)
    path = claims.whereabouts(player_id)
    if path and (table.has(player_id) or not why_not_watch):
        return redirect(path)
    own = _last_seat_at(table, player_id)
    context = {
        "table_id": table.id,
        "name": local_name(table.setup),
        "why_not_watch": why_not_watch,
        "is_open": table.stage is not Stage.CLOSED,
        "own": own,
        "seats": own and own.hand.seats.select_related("player").order_by("seat"),
        **venue_of(table).away_context(table),
    }
    return render(request, templates_for(table.venue, "away"), context)


def _last_seat_at(table: Table, player_id: int | None) -> HandSeat | None:
    """Find the player's part in the last hand that they finished at this table."""
    played = HandSeat.objects.filter(hand__table_id=table.id, has_won__isnull=False)
    return played.filter(player=player_id or 0).select_related("hand").order_by("hand").last()


def take_to_seat(request: HttpRequest, sit: Callable[[Player], str], back: str) -> HttpResponse:
    """Go to the table whose id `sit` returns. If it refuses, the page `back` says why."""
    try:
        maintenance.refuse_new_games(request)
        player = guests.ensure_player(request)
        table_id = sit(player)  # first, since an account that has a seat cannot be deleted
        sightings.note(player.pk, request.META.get("REMOTE_ADDR", ""), timezone.now())
        return redirect("table", table_id)
    except claims.Busy as busy:
        return redirect(busy.path)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect(back)


@queued_as(Errand.TO_A_TABLE)
@require_POST
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    read_or_404(table_id)
    if player_id := request.user.pk:
        tables.change(table_id, partial(absence.leave, player_id=player_id))
        request.session.pop(JUST_LOGGED_IN, None)
    return redirect("lobby")


@queued_as(Errand.TO_A_TABLE)
@fresh_page
def resume(request: HttpRequest) -> HttpResponse:
    """Take a player to the table or page where the player is expected."""
    if path := claims.whereabouts(request.user.pk):
        return redirect(path)
    messages.info(request, _("You have left the table. Pick a room whenever you are ready."))
    return redirect("lobby")


@queued_as(Errand.TO_A_TABLE)
@fresh_page
def locked(request: HttpRequest) -> HttpResponse:
    claim = Claim.objects.filter(pk=request.user.pk or 0, is_locked=True).first()
    if claim is None:
        return redirect(claims.whereabouts(request.user.pk) or "lobby")
    tournament_slug = None if claim.is_in_earlier_hand else claim.tournament_id
    return render(request, "tables/locked.html", {"tournament_slug": tournament_slug})
