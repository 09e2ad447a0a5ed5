"""Showing a recovery code, making a new one, and getting back in with one."""

from contextlib import suppress
from datetime import timedelta

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth import recovery, throttle
from accounts.auth.forms import OwnerForm, RecoveryForm
from accounts.cookies import cookie_name, private
from accounts.models import Player
from accounts.views.common import own_page, safe_next, takes_password

# A new code reaches its page in a cookie, since a session is stored in the database.
COOKIE = "recovery_code"
SHOWN_FOR = timedelta(minutes=10)


def show_new_code(request: HttpRequest, onward: str) -> HttpResponse:
    """Replace the player's code: whoever knew an earlier password could have made the last."""
    return _show_code(recovery.issue(request.user.pk or 0, timezone.now()), onward)


def _show_code(code: str, onward: str) -> HttpResponse:
    response = redirect(reverse("recovery_code", query={"next": onward}))
    page = reverse("recovery_code")
    response.set_cookie(cookie_name(COOKIE), code, path=page, **private(SHOWN_FOR))
    return response


@takes_password
@own_page
def own_code(request: HttpRequest, player: Player) -> HttpResponse:
    if player.is_guest:
        return redirect("register")
    onward = safe_next(request) or reverse("account")
    code = request.COOKIES.get(cookie_name(COOKIE), "")
    if request.method != "POST" and recovery.owner_of(code) == player:
        context = {"code": recovery.in_groups(code), "next": onward}
        return render(request, "accounts/recovery/code.html", context)
    form = OwnerForm(request, player)
    if form.is_valid():
        return show_new_code(request, onward)
    return render(request, "accounts/recovery/new_code.html", {"form": form, "next": onward})


@require_POST
def put_code_away(request: HttpRequest) -> HttpResponse:
    response = redirect(safe_next(request) or reverse("account"))
    response.delete_cookie(cookie_name(COOKIE), path=reverse("recovery_code"))
    return response


@takes_password
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST if request.method == "POST" else None)
    onward = safe_next(request)
    if form.is_bound:
        throttle.check(request, throttle.RECOVERIES)
    if form.is_valid():
        try:
            player, code = _recover(
                request, form.cleaned_data["code"], form.cleaned_data["password"]
            )
        except recovery.UnknownCode as refusal:
            form.add_error("code", str(refusal))
        else:
            auth.login(request, player)
            news = _("Welcome back, %(name)s. Your password is changed, and this code is new.")
            messages.success(request, news % {"name": player.nickname})
            return _show_code(code, onward or reverse("lobby"))
    return render(request, "accounts/recovery/recover.html", {"form": form, "next": onward})


def _recover(request: HttpRequest, code: str, password: str) -> tuple[Player, str]:
    now = timezone.now()
    with suppress(recovery.UnknownCode):
        return recovery.recover(code, password, now)
    # After a double click the password is changed, and the browser has dropped that answer.
    player = recovery.spender_of(code, now)
    if player and player == auth.authenticate(request, username=player.nickname, password=password):
        return player, recovery.issue_again(code, now)
    raise recovery.UnknownCode
