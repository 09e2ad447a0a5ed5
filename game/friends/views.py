"""The list of friends, the ways to add one, and the buttons on a person."""

import math
from datetime import timedelta
from functools import partial

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST, require_safe

from accounts import links
from accounts.auth import guests, throttle
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import HtmxRequest, button, fresh_page, own_page, safe_next, viewer
from game import previews
from game.friends import ties
from game.friends.circles import circles_of
from game.friends.models import AppearsOffline, Tie
from game.friends.ties import Relation
from game.hands.models import HandSeat
from game.tables.models import Claim
from game.tables.play import talk
from game.tables.runtime.process import tables

HANDS_LOOKED_AT, MOST_RECENT = 100, 10
REQUESTS_TO_ONE = throttle.Limit("friend_request_to", 3, timedelta(days=1))
REQUESTS = throttle.Limit("friend_request", 30, timedelta(hours=1))
# Since a new guest costs nothing. It allows for a class that shares one address.
REQUESTS_FROM_A_NETWORK = throttle.Limit("friend_requests", 600, timedelta(hours=1))


class FindForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Their nickname"),
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> Player:
        found = Player.objects.named(self.cleaned_data["name"]).filter(deleted_at=None).first()
        if found is None:
            raise forms.ValidationError(_("No player has that nickname."))
        return found


@require_safe
@own_page
def friend_list(request: HttpRequest, player: Player) -> HttpResponse:
    form = FindForm(request.GET if "name" in request.GET else None)
    if form.is_valid():
        return redirect("add_friend", form.cleaned_data["name"].pk)
    path = reverse("add_friend", args=[player.pk])
    blocks = Tie.objects.filter(player=player, kind=Tie.Kind.BLOCKED).select_related("other")
    context = {
        "circle": circles_of([player.pk], timezone.now())[player.pk],
        "recent": _recently_met(player),
        "blocked": [tie.other for tie in blocks.order_by("-made_at")],
        "appears_offline": AppearsOffline.objects.filter(pk=player.pk).exists(),
        "form": form,
        "link": links.to_pass_on(request, path),
        "qr_code": links.qr_code(request, path),
    }
    return render(request, "friends/list.html", context)


@fresh_page
def add_friend(request: HttpRequest, pk: int) -> HttpResponse:
    """Show where a player's link leads. Opening it asks nothing, since chat apps open links too."""
    other = get_object_or_404(Player.objects.people(), pk=pk, deleted_at=None)
    title = _("Add %(name)s as a friend") % {"name": other.nickname}
    facts = [_("See when they are online, and invite each other to a table.")]
    context = {
        "player": other,
        "relation": ties.relation(request.user.pk or 0, other.pk),
        "link_preview": previews.of(request, title, facts),
    }
    return render(request, "friends/add.html", context)


@button("friend_list")
def appear(request: HttpRequest, player: Player) -> str:
    ties.appear_offline(player.pk, is_on := request.POST.get("as") == "offline")
    if is_on:
        return _("You now appear offline.")
    return _("Others can now see that you are online.")


def _recently_met(player: Player) -> QuerySet[Player]:
    """List the people of the latest hands with whom the player has no tie yet."""
    own = HandSeat.objects.filter(player=player).order_by("-hand_id")
    latest = list(own.values_list("hand", flat=True)[:HANDS_LOOKED_AT])
    people = Player.objects.people()
    met = people.filter(hand_seats__hand__in=latest, deleted_at=None).exclude(
        Q(pk=player.pk)
        | Q(pk__in=Tie.objects.filter(player=player).values("other"))
        | Q(pk__in=Tie.objects.filter(other=player).values("player"))
    )
    counted = met.annotate(hands=Count("hand_seats"), last_at=Max("hand_seats__hand__started_at"))
    return counted.order_by("-last_at", "pk")[:MOST_RECENT]


def relation_to(request: HttpRequest, other: Player) -> Relation | None:
    """Give the relation whose buttons the viewer is shown, if any."""
    player = viewer(request)
    if player is None or player == other or other.is_program or not other.is_active:
        return None
    return ties.relation(player.pk, other.pk)


@require_POST
def change_tie(request: HtmxRequest, pk: int) -> HttpResponse:
    """Do what a button says. Send htmx the buttons anew, or for a banner only a refusal."""
    other, deed = get_object_or_404(Player, pk=pk), request.POST.get("do", "")
    player = guests.ensure_player(request) if deed == "ask" else viewer(request)
    news = refusal = ""
    try:
        if player is None:
            raise Refusal(_("Log in first."))
        news = _carry_out(request, deed, player, other) % {"name": other.nickname}
    except Refusal as why:
        refusal = str(why)
    if not request.htmx:
        messages.add_message(
            request, messages.ERROR if refusal else messages.SUCCESS, refusal or news
        )
        return redirect(safe_next(request) or "friend_list")
    if "in_banner" in request.POST:
        return render(request, "friends/refusal.html", {"refusal": refusal})
    context = {"player": other, "relation": relation_to(request, other), "refusal": refusal}
    return render(request, "friends/tie.html", context)


def count_try(request: HttpRequest, limit: throttle.Limit, *ids: int) -> None:
    """Count a try, or raise Refusal: a throttle's own page would take a player from the table."""
    try:
        throttle.check(request, limit, subject=str(ids))
    except throttle.Throttled as throttled:
        minutes = math.ceil(throttled.retry_after_s / 60)
        hours = math.ceil(minutes / 60)
        if hours > 1:
            advice = _("You have asked too often. Try again in %(count)d hours.") % {"count": hours}
        else:
            advice = ngettext(
                "You have asked too often. Try again in %(count)d minute.",
                "You have asked too often. Try again in %(count)d minutes.",
                minutes,
            ) % {"count": minutes}
        raise Refusal(advice) from None


def _carry_out(request: HttpRequest, deed: str, player: Player, other: Player) -> str:
    pair, now = (player.pk, other.pk), timezone.now()
    match deed:
        case "ask":
            if ties.relation(*pair) is Relation.NONE:
                count_try(request, REQUESTS_TO_ONE, *pair)
                count_try(request, REQUESTS, player.pk)
                count_try(request, REQUESTS_FROM_A_NETWORK)
            ties.ask(*pair, now)
            if ties.relation(*pair) is Relation.ASKING:
                return _("Your request has gone to %(name)s.")
        case "accept":
            ties.accept(*pair, now)
        case "drop":
            ties.drop_request(*pair)
            return _("The request is closed.")
        case "unfriend":
            ties.unfriend(*pair)
            return _("%(name)s is no longer your friend.")
        case "block":
            ties.block(*pair, now)
            _stop_hearing(*pair)
            return _("You have blocked %(name)s.")
        case "unblock":
            ties.unblock(*pair)
            return _("You have unblocked %(name)s.")
        case _:
            raise BadRequest
    return _("You and %(name)s are now friends.")


def _stop_hearing(player_id: int, other_id: int) -> None:
    seat = Claim.objects.filter(pk=player_id).values_list("table", flat=True)
    if table_id := seat.first():
        tables.change(table_id, partial(talk.hide_from, listener_id=player_id, speaker_id=other_id))
