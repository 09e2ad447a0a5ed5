"""What holds for every page: bans, news of a rename, the last visit, throttles and refusals."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRefresh

from accounts.auth.throttle import Throttled
from accounts.models import Player
from accounts.refusals import Withheld
from accounts.views.common import HtmxRequest

SEEN_PRECISION = timedelta(minutes=10)
_OPEN_TO_THE_BANNED = ("logout", "set_language")


class AccessMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        player, now = request.user, timezone.now()
        if not isinstance(player, Player):
            return self.get_response(request)
        if player.is_banned(now) and request.path not in map(reverse, _OPEN_TO_THE_BANNED):
            return _ban_page(request)
        row, session_key = Player.objects.filter(pk=player.pk), request.session.session_key
        if now - player.last_seen_at > SEEN_PRECISION:
            row.update(last_seen_at=now)
            request.session.modified = True  # which renews the session and its cookie
        if player.must_hear_of_rename and request.method == "GET" and not request.htmx:
            row.filter(nickname=player.nickname).update(must_hear_of_rename=False)
            messages.warning(request, _news_of_rename(player))
        response = self.get_response(request)
        # However the session ended, by a log-out or by a log-in to another account, here or in
        # the admin, the sockets that it opened must be checked again.
        if request.session.session_key != session_key:
            row.update(access_changed_at=timezone.now())
        return response


def _news_of_rename(player: Player) -> str:
    if player.is_guest:
        text = gettext("An operator has changed your nickname to “%(name)s”.")
    else:
        text = gettext("An operator has changed your nickname. Log in as “%(name)s” from now on.")
    return text % {"name": player.nickname}


def _ban_page(request: HtmxRequest) -> HttpResponse:
    if request.htmx:
        return HttpResponseClientRefresh()
    response = render(request, "accounts/banned.html", status=403)
    response["Cache-Control"] = "no-store"
    return response


class RefusalsMiddleware(MiddlewareMixin):
    def process_exception(self, request: HtmxRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Withheld):
            return render(request, "403.html", {"reason": str(exception)}, status=403)
        if not isinstance(exception, Throttled):
            return None
        advice = exception.advice()
        if request.htmx:  # htmx shows no error page
            messages.error(request, advice)
            response = HttpResponse(status=429, headers={"HX-Refresh": "true"})
        else:
            response = render(request, "accounts/throttled.html", {"advice": advice}, status=429)
        response["Retry-After"] = exception.retry_after_s
        return response
