"""Reporting a player: in a seat's card, or on a page of its own from a replay or a profile."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.auth import throttle
from accounts.models import Player
from accounts.refusals import Refusal, Withheld
from accounts.views.common import HtmxRequest, own_page
from game import slugs
from game.hands.replays import ended_hand, number_in
from game.reports import evidence, filing
from game.reports.evidence import Evidence
from game.reports.forms import ReportForm

REPORTS = throttle.Limit("report", 30, timedelta(hours=1))  # new guests cost nothing
MOST_LISTED = 50
LARGEST_ID = 2**63 - 1
THANKS = _("Thank you. An operator will look into it, and the player is not told who reported.")


@own_page
def own_reports(request: HttpRequest, player: Player) -> HttpResponse:
    reports = player.reports_made.select_related("accused").order_by("-pk")[:MOST_LISTED]
    return render(request, "reports/own.html", {"reports": reports})


@own_page
def report(request: HtmxRequest, player: Player) -> HttpResponse:
    is_sent = request.method == "POST"
    if is_sent:
        attached = evidence.unsealed(request.POST.get("evidence", ""), player.pk)
    elif {"hand", "player"} & set(request.GET):
        attached = _gather(request, player)
    else:
        return redirect("own_reports")
    template = "reports/card.html" if request.htmx else "reports/page.html"
    if attached is None:
        return render(request, template, {"is_stale": True})
    form = ReportForm(request.POST if is_sent else None, attached)
    if form.is_valid() and _file(request, player, form, attached):
        if request.htmx:
            return render(request, template, {"thanks": THANKS})
        messages.success(request, THANKS)
        return redirect("own_reports")
    context = {"form": form, "attached": attached, "seal": evidence.sealed(attached, player.pk)}
    return render(request, template, context)


def _gather(request: HttpRequest, player: Player) -> Evidence:
    if "hand" in request.GET:
        hand, _seats = ended_hand(request, _slug_in(request, "hand"))
        attached = evidence.of_hand(player.pk, hand)
    else:
        accused = get_object_or_404(Player, pk=number_in(request, "player", LARGEST_ID))
        attached = evidence.at_table(
            player.pk, accused.pk, _slug_in(request, "table")
        ) or evidence.of_player(player.pk, accused.pk)
    if not set(attached.suspect_ids) - {player.pk}:
        raise Withheld(_("There is nobody here whom you could report."))
    return attached


def _slug_in(request: HttpRequest, name: str) -> str:
    slug = request.GET.get(name, "")
    if len(slug) > slugs.LENGTH or not slug.isprintable():
        raise Http404
    return slug


def _file(request: HttpRequest, player: Player, form: ReportForm, attached: Evidence) -> bool:
    accused, kind, note = (form.cleaned_data[name] for name in ("accused", "kind", "note"))
    try:
        throttle.check(request, REPORTS)
        filing.file(player.pk, accused.pk, kind, note, attached, timezone.now())
    except throttle.Throttled:  # the usual answer would reload the table, and lose the form
        form.add_error(None, _("Too many reports have come from your network. Try again later."))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return not form.errors
