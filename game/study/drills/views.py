from datetime import date
from functools import partial

from django.contrib import messages
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.views.common import fresh_page
from game import slugs
from game.hands.careers import day_of
from game.study.drills import bidding, notebook
from game.study.drills.judging import choose_round
from game.study.drills.own_mistake import OwnMistake
from game.study.history import form, reviewing
from game.study.history.findings import Area
from game.study.models import Mistake
from game.study.table.serving import serve
from game.thinking.asking import ask, excuse
from game.thinking.worker import Unavailable


@fresh_page
def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"latest": reviewing.LATEST}
    if player_id := request.user.pk:
        context["tally"] = notebook.tally_of(player_id, _today())
        context["unreviewed"] = len(reviewing.unreviewed(player_id))
    return render(request, "study/drills/page.html", context)


@fresh_page
def next_mistake(request: HttpRequest) -> HttpResponse:
    area = _area_in(request)
    if pk := notebook.next_due(request.user.pk or 0, _today(), area):
        return redirect(reverse("mistake", args=[pk], query={"area": area} if area else None))
    if area:
        text = _("%(area)s: no more questions for today.") % {"area": form.AREAS[Area(area)]}
        messages.info(request, text)
    return redirect("drills")


def mistake(request: HttpRequest, pk: int) -> HttpResponse:
    own = Mistake.objects.filter(player=request.user.pk or 0).select_related("seat__hand")
    return serve(OwnMistake(request, get_object_or_404(own, pk=pk), _today(), _area_in(request)))


@fresh_page
def new_round(request: HttpRequest) -> HttpResponse:
    seed = slugs.new_slug()
    try:
        return redirect(bidding.address_of(seed, ask(request, partial(choose_round, seed))))
    except Unavailable as refusal:
        messages.error(request, excuse(refusal))
        return redirect("drills")


def bidding_round(request: HttpRequest, signed: str) -> HttpResponse:
    try:
        exercise = bidding.BiddingRound(request, signed)
    except BadSignature:
        raise Http404 from None
    return serve(exercise)


def _area_in(request: HttpRequest) -> str:
    area = request.GET.get("area", "")
    return area if area in form.AREAS else ""


def _today() -> date:
    return day_of(timezone.now())
