"""Continuing on another device: making a one-time link, and opening one."""

from datetime import timedelta

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import links
from accounts.auth import login_links
from accounts.models import Player
from accounts.views.common import own_page

# Whoever comes by an operator's link has probably forgotten the password.
VOUCHED_FOR = timedelta(minutes=15)
VOUCHED_UNTIL = "vouched_until"  # in the session


def link_context(request: HttpRequest, token: str) -> dict[str, object]:
    path = reverse("login_link", args=[token])
    return {"link": links.to_pass_on(request, path), "qr_code": links.qr_code(request, path)}


def is_vouched_for(request: HttpRequest) -> bool:
    return timezone.now().timestamp() < float(request.session.get(VOUCHED_UNTIL, 0))


@own_page
def other_device(request: HttpRequest, player: Player) -> HttpResponse:
    context: dict[str, object] = {"minutes": login_links.OWN_MINUTES}
    if request.method == "POST":
        context |= link_context(request, login_links.issue(player.pk, timezone.now()))
    return render(request, "accounts/recovery/other_device.html", context)


@never_cache
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Log in by a link. A GET only asks, since chat apps open links to preview them."""
    now = timezone.now()
    if request.method != "POST":
        link = login_links.find(token, now)
    elif link := login_links.use(token, request.META.get("CSRF_COOKIE", ""), now):
        player = link.player
        auth.login(request, player)
        messages.success(request, _("You are logged in as %(name)s.") % {"name": player.nickname})
        if link.is_from_operator and not player.is_guest:
            request.session[VOUCHED_UNTIL] = (now + VOUCHED_FOR).timestamp()
            return redirect("password_change")
        return redirect("lobby")
    status = 200 if link else 404
    return render(request, "accounts/recovery/open_link.html", {"link": link}, status=status)
