"""Inviting a friend to a private table, and answering."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth import throttle
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views.common import HtmxRequest, go_to, viewer
from game.friends import invites
from game.friends.views import count_try
from game.private import seating, turns, venue
from game.private.live_match import match_of
from game.private.views.joining import private_or_404
from game.private.views.moving import check_may_move, move_to
from game.private.views.tables import open_as_last_time
from game.tables.models import Claim
from game.tables.runtime.process import tables
from game.tables.seating import claims

INVITES_TO_ONE = throttle.Limit("invite", 5, timedelta(minutes=10))


@require_POST
def invite(request: HtmxRequest, pk: int) -> HttpResponse:
    """Invite a friend to the sender's table, which is made now if the sender has no seat."""
    friend, player = get_object_or_404(Player, pk=pk), viewer(request)
    try:
        table_id = _invite(request, player, friend)
    except Refusal as refusal:
        return _refused(request, refusal)
    if request.htmx:  # at that table, whose list the socket keeps up to date
        return render(request, "friends/refusal.html")
    messages.success(request, _("You have invited %(name)s.") % {"name": friend.nickname})
    return redirect("table", table_id)


@require_POST
def answer(request: HtmxRequest, table_id: str) -> HttpResponse:
    """Accept or decline an invite. A refusal leaves the page alone, as a hand may be running."""
    table, player = private_or_404(table_id), viewer(request)
    if player is None:
        return go_to(request, reverse("invitation", args=[table.id]))
    if request.POST.get("do") != "accept":
        invites.close(player.pk, table.id)
        return render(request, "friends/refusal.html")
    try:
        if not (turns.has_free_seat(table) or seating.obstacle(table, player.pk)):
            check_may_move(table.id, player)
            return go_to(request, reverse("invitation", args=[table.id]))  # to queue, or watch
        move_to(table.id, player, seating.join)
    except Refusal as refusal:
        return _refused(request, refusal)
    return go_to(request, reverse("table", args=[table.id]))


def _invite(request: HttpRequest, player: Player | None, friend: Player) -> str:
    if player is None:
        raise Refusal(_("Log in first."))
    invites.check_may_send(player.pk, friend.pk)
    claim = Claim.objects.filter(pk=player.pk).first()
    table = tables.read(claim.table_id) if claim and claim.table_id else None
    if claim and not (table and venue.takes_invitations(table)):
        raise claims.Busy(claims.path_of(claim))
    if table and table.has(friend.pk):
        raise Refusal(_("This friend is at your table already."))
    if table and friend.pk in match_of(table).removed_ids:
        raise Refusal(_("The host has removed this friend from the table."))
    if table and (obstacle := seating.obstacle(table, friend.pk)):
        raise Refusal(obstacle)
    count_try(request, INVITES_TO_ONE, player.pk, friend.pk)
    table_id = table.id if table else open_as_last_time(request, player)
    invites.send(player.pk, friend.pk, table_id, timezone.now())
    return table_id


def _refused(request: HtmxRequest, refusal: Refusal) -> HttpResponse:
    if request.htmx:
        return render(request, "friends/refusal.html", {"refusal": str(refusal)})
    messages.error(request, str(refusal))
    return redirect("friend_list")
