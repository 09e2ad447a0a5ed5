"""The buttons on a person: on a profile, a seat's card, the list of friends or a banner."""

import math
from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.auth import guests, throttle
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import HtmxRequest, safe_next, viewer
from game.friends import ties
from game.friends.ties import Relation
from game.tables.models import Claim
from game.tables.play import talk
from game.tables.runtime.process import tables

REQUESTS_TO_ONE = throttle.Limit("friend_request_to", 3, timedelta(days=1))
REQUESTS = throttle.Limit("friend_request", 30, timedelta(hours=1))
# Since a new guest costs nothing. It allows for a class that shares one address.
REQUESTS_FROM_A_NETWORK = throttle.Limit("friend_requests", 600, timedelta(hours=1))


def relation_to(request: HttpRequest, other: Player) -> Relation | None:
    """None if there are no buttons to show."""
    player = viewer(request)
    if player is None or player == other or not other.is_active:
        return None
    return ties.relation(player.pk, other.pk)


@require_POST
def change_tie(request: HtmxRequest, pk: int) -> HttpResponse:
    """For htmx it gives the buttons anew, or in a banner only a refusal."""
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
    """As a refusal, since a throttle's own page would take a player from the table."""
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
