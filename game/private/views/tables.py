"""The page on which a table is made, or found by its code."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.auth import guests, throttle
from accounts.club import maintenance
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from game.private import turns, venue
from game.private.models import Invitation
from game.private.terms import terms_in
from game.private.views.forms import PRESETS, CodeForm, TableForm, suited
from game.private.views.joining import private_or_404, sit_down
from game.private.ways import WAYS, hands_for, ways_for
from game.tables.options import rules_of
from game.tables.runtime.process import tables
from game.tables.seating import claims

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
        host = guests.ensure_player(request)
        request.session[LAST_CHOICE] = form.cleaned_data
        return redirect("table", _open(host, form))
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
            return sit_down(request, private_or_404(table_id))
        form.add_error("code", _("No open table has that code."))
    return _page(request, _fresh_form(request), form)


def open_as_last_time(request: HttpRequest, host: Player) -> str:
    """Open a table with this browser's last choices. May raise Refusal."""
    throttle.check(request, NEW_TABLES)
    chosen = TableForm.defaults() | request.session.get(LAST_CHOICE, {})
    if (way := WAYS.get(chosen["way"])) and 1 in way.people:  # which would leave no seat free
        chosen["way"] = ""
    form = TableForm(chosen)
    if not form.is_valid():  # a choice that an earlier release allowed
        form = TableForm(TableForm.defaults())
        form.full_clean()
    return _open(host, form)


def _open(host: Player, form: TableForm) -> str:
    hands = form.cleaned_data["hands"]
    return venue.open_table(tables, host, form.setup(), hands=hands, way=form.chosen_way())


def _page(request: HttpRequest, form: TableForm, code_form: CodeForm) -> HttpResponse:
    chosen = suited(TableForm.defaults() | form.cleaned_data) if form.is_bound else form.initial
    way = WAYS[chosen["way"]]
    form.offer_only(way.modes)
    context = {
        "form": form,
        "code_form": code_form,
        "chosen": chosen,
        "numbers": range(1, turns.MOST_PEOPLE + 1),
        "ways": ways_for(chosen["people"]),
        "way": way,
        "terms": [] if form.is_bound else terms_in(rules_of(chosen), hands=0),
        "presets": [
            (slug, preset.name, not form.is_bound and preset.fits(chosen))
            for slug, preset in PRESETS.items()
            if preset.suits(way)
        ],
    }
    return render(request, "private/make_table.html", context)


def _fresh_form(request: HttpRequest) -> TableForm:
    """Fill the form in as last time, with what its page has since been told."""
    chosen, asked = TableForm.defaults() | request.session.get(LAST_CHOICE, {}), request.GET
    chosen |= TableForm.usable(asked)
    if "people" in asked and "hands" not in asked:
        chosen["hands"] = hands_for(chosen["people"] or 0)
    if preset := PRESETS.get(asked.get("preset", "")):
        chosen = preset.over(chosen)
    return TableForm(initial=suited(chosen))
