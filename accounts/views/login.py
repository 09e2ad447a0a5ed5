"""Registering, logging in and out, and changing the password."""

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.auth import registration, throttle
from accounts.auth.forms import LoginForm, PasswordChangeForm, RegisterForm
from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.views import login_links
from accounts.views.common import own_page, safe_next, takes_password, viewer
from accounts.views.recovery import show_new_code


@method_decorator(queued_as(Errand.LOG_IN), name="dispatch")
class LoginView(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

    def get_redirect_url(self) -> str:
        return safe_next(self.request)


@never_cache
def logout(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    if player and (request.method != "POST" or (player.is_guest and "sure" not in request.POST)):
        return render(request, "accounts/logout.html")
    if player:
        auth.logout(request)
    return redirect("lobby")


@takes_password
def register(request: HttpRequest) -> HttpResponse:
    guest, onward = viewer(request), safe_next(request)
    if guest and not guest.is_guest:
        return redirect(onward or "lobby")
    form = RegisterForm(
        request.POST if request.method == "POST" else None,
        initial={"nickname": guest.nickname} if guest else None,
    )
    if form.is_valid():
        throttle.check(request, throttle.REGISTRATIONS)
        try:
            _register(request, guest, form.cleaned_data["nickname"], form.cleaned_data["password"])
        except Refusal as refusal:
            form.add_error("nickname", str(refusal))
        else:
            messages.success(request, _("You are registered. Good luck at the tables!"))
            return show_new_code(request, onward or reverse("lobby"))
    return render(request, "accounts/register.html", {"form": form, "next": onward})


def _register(request: HttpRequest, guest: Player | None, nickname: str, password: str) -> None:
    now = timezone.now()
    try:
        if guest:
            player = registration.register_guest(guest.pk, nickname, password, now)
        else:
            player = registration.open_account(nickname, password=password, now=now)
    except Refusal:
        # After a double click the account is made, and the browser has dropped that answer.
        made = Player.objects.named(nickname).first()
        owner = auth.authenticate(request, username=nickname, password=password)
        if made is None or made != owner or guest not in (None, made):
            raise
        player = made
    auth.login(request, player)


@takes_password
@own_page
def password_change(request: HttpRequest, player: Player) -> HttpResponse:
    if player.is_guest:
        return redirect("register")
    form = PasswordChangeForm(request, player, is_vouched_for=login_links.is_vouched_for(request))
    if form.is_valid():
        registration.change_password(player, form.cleaned_data["password"])
        auth.update_session_auth_hash(request, player)
        request.session.pop(login_links.VOUCHED_UNTIL, None)
        messages.success(request, _("Your password is changed, and other devices are logged out."))
        return show_new_code(request, reverse("account"))
    return render(request, "accounts/password_change.html", {"form": form})
