from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.auth import guests
from accounts.languages import local_name
from accounts.models import Player
from accounts.refusals import Refusal
from game import wording
from game.models import Room, Venue
from game.tables.models import Claim
from game.tables.play import absence, talk
from game.tables.screen.viewer import Screen, places
from game.tables.seating import claims
from game.tables.state.changing import tables
from game.tables.state.snapshot import Stage, Table
from game.tables.state.store import NoSuchTable
from game.tables.venues import finding
from game.tables.venues.terms import terms_of

JUST_LOGGED_IN = "just_logged_in"  # in the session: the lobby sends him back to his hand


def note_login(request: HttpRequest, user: Player, **signal: Any) -> None:
    if claims.whereabouts(user.pk):
        request.session[JUST_LOGGED_IN] = True


def read_or_404(table_id: str) -> Table:
    try:
        return tables.read(table_id)
    except NoSuchTable:
        raise Http404 from None


@require_safe
@never_cache
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = read_or_404(table_id)
    screen = Screen(request.user.pk, table, translation.get_language())
    if screen.seat is not None:
        path = claims.whereabouts(request.user.pk)
        if path and path != request.path and table.stage is not Stage.CLOSED:
            return redirect(path)
    parts = screen.page_parts(table, tables.now_ms())
    context = {
        "table_id": table.id,
        "name": local_name(table.setup),
        "rules": table.setup.rules,
        "event_path": table.event_path,
        "seat": screen.seat,
        "parts": parts,
        "places": places(parts, screen.seat),
        "has_counter": table.setup.card_counter,
        "rules_anchor": wording.rules_anchor(table.setup.rules),
        "way_out": table.event_path or reverse("lobby"),
        "phrases": talk.PHRASES,
        "emoji": talk.EMOJI,
        "longest_text": talk.LONGEST_TEXT,
    }
    if table.party:
        link = request.build_absolute_uri(reverse("invitation", args=[table.id]))
        context["party"] = {"code": table.party.code, "link": link, "terms": terms_of(table)}
    return render(request, "table/page.html", context)


@require_POST
def enter_room(request: HttpRequest, slug: str) -> HttpResponse:
    return sit_down(request, get_object_or_404(Room, slug=slug))


def sit_down(request: HttpRequest, room: Room, avoid: str = "") -> HttpResponse:
    try:
        table_id = finding.sit(tables, guests.ensure_player(request), room, avoid=avoid)
    except claims.Busy as busy:
        return redirect(busy.path)
    except Refusal as refusal:
        messages.warning(request, f"{room.name}: {refusal}")
        return redirect("lobby")
    return redirect("table", table_id)


@require_POST
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    read_or_404(table_id)
    if player_id := request.user.pk:
        tables.change(table_id, partial(absence.leave, player_id=player_id))
        request.session.pop(JUST_LOGGED_IN, None)
    return redirect("lobby")


@require_POST
def change_table(request: HttpRequest, table_id: str) -> HttpResponse:
    table = read_or_404(table_id)
    room = get_object_or_404(Room, pk=table.room_id)
    if player_id := request.user.pk:
        tables.change(table_id, partial(absence.leave_between_hands, player_id=player_id))
    return sit_down(request, room, avoid=table_id)


@require_safe
@never_cache
def resume(request: HttpRequest) -> HttpResponse:
    """Takes a player to wherever he now belongs."""
    if path := claims.whereabouts(request.user.pk):
        return redirect(path)
    messages.info(request, _("You have left the table. Pick a room whenever you are ready."))
    return redirect("lobby")


@require_safe
@never_cache
def locked(request: HttpRequest) -> HttpResponse:
    claim = Claim.objects.filter(pk=request.user.pk or 0, is_locked=True).first()
    if request.headers.get("HX-Request"):  # the page asks whether it still holds
        return HttpResponse(status=204) if claim else HttpResponseClientRefresh()
    if claim is None:
        return redirect(claims.whereabouts(request.user.pk) or "lobby")
    is_earlier_hand = claim.table and claim.table.venue != Venue.EVENT
    event_path = "" if is_earlier_hand else claim.event_path
    return render(request, "table/locked.html", {"event_path": event_path})
