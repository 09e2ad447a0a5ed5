from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.auth import guests, throttle
from accounts.club import maintenance
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from game.private import seating, venue
from game.private.models import Invitation
from game.private.terms import preview_of, terms_in, terms_of
from game.private.views.forms import PRESETS, CodeForm, TableForm
from game.tables.options import rules_of
from game.tables.runtime.process import tables
from game.tables.seating import claims
from game.tables.state.snapshot import Stage, Table
from game.tables.venues import venue_of
from game.tables.views.table import read_or_404

WRONG_CODES = throttle.Limit("table_code", 30, timedelta(minutes=10))
NEW_TABLES = throttle.Limit("private_table", 60, timedelta(hours=1))
LAST_CHOICE = "last_table"  # in the session


@queued_as(Errand.NEW_SEAT)
@require_http_methods(["GET", "HEAD", "POST"])
def make_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(request.POST) if request.method == "POST" else _fresh_form(request)
    if not form.is_valid():
        return _page(request, form, CodeForm())
    throttle.check(request, NEW_TABLES)
    try:
        maintenance.refuse_new_games(request)
        host, hands = guests.ensure_player(request), form.cleaned_data["hands"]
        request.session[LAST_CHOICE] = form.cleaned_data
        return redirect("table", venue.open_table(tables, host, form.setup(), hands=hands))
    except claims.Busy as busy:
        return redirect(busy.path)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _page(request, form, CodeForm())


@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # such as a change of language on the page of a wrong code
        return redirect("make_table")
    form = CodeForm(request.POST)
    if form.is_valid():
        throttle.check(request, WRONG_CODES)
        found = Invitation.objects.filter(code=form.cleaned_data["code"], table__closed_ms=None)
        if table_id := found.values_list("table", flat=True).first():
            throttle.forgive(request, WRONG_CODES)
            return _sit_down(request, private_or_404(table_id))
        form.add_error("code", _("No open table has that code."))
    return _page(request, _fresh_form(request), form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, table_id: str) -> HttpResponse:
    """Offer a seat. Only a POST takes it, since chat apps open links to preview them."""
    table = private_or_404(table_id)
    if "ask" in request.POST:
        return _ask_for_a_seat(request, table)
    if request.method == "POST":
        return _sit_down(request, table)
    if table.stage is not Stage.CLOSED and table.seat_of(request.user.pk) is not None:
        return redirect("table", table.id)
    context = {
        "table_id": table.id,
        "link_preview": preview_of(request, table),
        "terms": terms_of(table),
        "occupants": table.seats,
        "obstacle": seating.obstacle(table, request.user.pk),
        "is_open": table.stage is not Stage.CLOSED,
        "may_watch": not venue_of(table).why_not_watch(table, request.user.pk),
        "may_ask": seating.may_ask_for_a_seat(table, request.user.pk),
    }
    return render(request, "private/invitation.html", context)


def open_as_last_time(request: HttpRequest, host: Player) -> str:
    """Open a table with this browser's last choices. May raise Refusal."""
    throttle.check(request, NEW_TABLES)
    form = TableForm(TableForm.defaults() | request.session.get(LAST_CHOICE, {}))
    if not form.is_valid():  # a choice that an earlier release allowed
        form = TableForm(TableForm.defaults())
        form.full_clean()
    return venue.open_table(tables, host, form.setup(), hands=form.cleaned_data["hands"])


def _sit_down(request: HttpRequest, table: Table) -> HttpResponse:
    is_seated = table.seat_of(request.user.pk) is not None
    if is_seated or not seating.obstacle(table, request.user.pk):
        try:
            tables.change(table.id, partial(seating.join, player=guests.ensure_player(request)))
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


def _page(request: HttpRequest, form: TableForm, code_form: CodeForm) -> HttpResponse:
    context: dict[str, object] = {"form": form, "code_form": code_form}
    if chosen := form.initial:
        context["terms"] = terms_in(rules_of(chosen), hands=0)
    context["presets"] = [
        (slug, preset.name, bool(chosen) and preset.fits(chosen))
        for slug, preset in PRESETS.items()
    ]
    return render(request, "private/make_table.html", context)


def _fresh_form(request: HttpRequest) -> TableForm:
    chosen = TableForm.defaults() | request.session.get(LAST_CHOICE, {})
    preset = PRESETS.get(request.GET.get("preset", ""))
    return TableForm(initial=preset.over(chosen) if preset else chosen)
