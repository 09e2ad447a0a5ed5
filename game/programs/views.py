"""The page of programs: those that are online, their board, and one's own."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts import links, nicknames
from accounts.auth import throttle
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import button, fresh_page, viewer
from game.programs import inviting, owning, venue
from game.programs.models import Program, ProgramSettings
from game.ranked import seasons, standings
from game.ranked.models import Standing
from game.ranked.rating import BOT_RATINGS, ESTABLISHED, Rated
from game.tables.models import Claim
from game.tables.runtime.process import tables
from game.tables.views.table import read_or_404, take_to_seat

MOST_LISTED = 50
NEW_PROGRAMS = throttle.Limit("programs", 10, timedelta(days=1), spans_addresses=True)


class NameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("The program's name"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        name = nicknames.without_mark(self.cleaned_data["name"])
        nicknames.validate(name)
        return name


@dataclass(frozen=True)
class Listed:
    program: Program
    rated: Rated | None  # this season
    is_online: bool
    is_playing: bool

    @property
    def rule_sets(self) -> list[tuple[str, StrOrPromise]]:
        return [(name, venue.RULE_SET_NAMES[name]) for name in self.program.rule_sets]


@fresh_page
def page(request: HttpRequest) -> HttpResponse:
    return _page(request, NameForm())


def _page(request: HttpRequest, form: NameForm) -> HttpResponse:
    is_on, now = ProgramSettings.current().is_on, timezone.now()
    online = Program.objects.online(now) if is_on else Program.objects.none()
    own = Program.objects.filter(player__owner=request.user.pk or 0)
    context = {
        "is_on": is_on,
        "form": form,
        "online": _listed(online.order_by("rated_left", "pk")[:MOST_LISTED], online),
        "own": _listed(own.order_by("pk"), online),
        "most_programs": owning.MOST_PROGRAMS,
        "board": board()[:MOST_LISTED],
        "established": ESTABLISHED,
        "master": BOT_RATINGS["master"],
    }
    return render(request, "programs/page.html", context)


def board() -> QuerySet[Standing]:
    left_out = Player.objects.off_the_boards(timezone.now())
    rated = standings.established().filter(player__in=Player.objects.programs())
    rated = rated.exclude(player__in=left_out).exclude(player__owner__in=left_out)
    return rated.select_related("player").order_by("-rating", "player")


@queued_as(Errand.NEW_SEAT)
@require_POST
def play(request: HttpRequest, pk: int) -> HttpResponse:
    rule_set = request.POST.get("rules", "")
    return take_to_seat(
        request, lambda player: venue.challenge(tables, player, pk, rule_set), "programs"
    )


@queued_as(Errand.NEW_SEAT)
@require_POST
def seat(request: HttpRequest, pk: int, table_id: str) -> HttpResponse:
    """Seat a program at the host's table, whose page shows any refusal where it stands."""
    edit = partial(inviting.seat, player_id=request.user.pk or 0, program_id=pk)
    try:
        tables.change(read_or_404(table_id).id, edit)
    except Refusal as refusal:
        return render(request, "friends/refusal.html", {"refusal": str(refusal)})
    return HttpResponse()


@never_cache
@require_POST
def make(request: HttpRequest) -> HttpResponse:
    owner, form = viewer(request), NameForm(request.POST)
    if owner and form.is_valid():
        throttle.check(request, NEW_PROGRAMS, subject=str(owner.pk))
        try:
            made = owning.make(owner.pk, form.cleaned_data["name"], timezone.now())
            return _token_page(request, *made)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return _page(request, form)


@never_cache
@require_POST
def renew(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        program = _own(request.user.pk, pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("programs")
    return _token_page(request, program, owning.renew_token(program.pk))


@button("programs")
def revoke(request: HttpRequest, player: Player, pk: int) -> str:
    owning.revoke_token(_own(player.pk, pk).pk)
    return _("The token no longer works.")


@button("programs")
def delete(request: HttpRequest, player: Player, pk: int) -> str:
    owning.delete(_own(player.pk, pk), timezone.now())
    return _("The program has been deleted.")


def _own(owner_id: int | None, pk: int) -> Program:
    if program := Program.objects.filter(pk=pk, player__owner=owner_id or 0).first():
        return program
    raise Refusal(_("You have no such program."))


def _token_page(request: HttpRequest, program: Program, token: str) -> HttpResponse:
    """Answer the form itself, so that the token is in no address, cookie or session."""
    context = {"program": program, "token": token, "address": links.to_pass_on(request, "/")}
    return render(request, "programs/token.html", context)


def _listed(programs: QuerySet[Program], online: QuerySet[Program]) -> list[Listed]:
    listed = list(programs.select_related("player"))
    ids = [program.pk for program in listed]
    rated = Standing.objects.filter(season=seasons.latest(), player__in=ids)
    ratings = {standing.player_id: standing.rated for standing in rated}
    here = set(online.filter(pk__in=ids).values_list("pk", flat=True))
    seated = set(Claim.objects.filter(pk__in=ids).values_list("pk", flat=True))
    return [
        Listed(each, ratings.get(each.pk), each.pk in here, each.pk in seated) for each in listed
    ]
