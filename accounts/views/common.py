from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.refusals import Refusal

View = Callable[..., HttpResponseBase]


class HtmxRequest(HttpRequest):
    """For the type checker: django-htmx's middleware gives every request this attribute."""

    htmx: HtmxDetails


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def go_to(request: HtmxRequest, path: str) -> HttpResponse:
    """Redirect the whole page, also in answer to htmx."""
    return HttpResponseClientRedirect(path) if request.htmx else HttpResponseRedirect(path)


def safe_next(request: HttpRequest) -> str:
    """Return the path that `next` names, if it is on this site; else nothing."""
    target = request.POST.get("next", request.GET.get("next", ""))
    is_path = target.startswith("/") and target.isprintable()
    return target if is_path and url_has_allowed_host_and_scheme(target, None) else ""


def fresh_page(view: View) -> View:
    """Make a view a page that is only read, and that the Back button too fetches anew."""
    return require_safe(never_cache(view))


def takes_password(view: View) -> View:
    """Queue a view with the others that hash a password, and keep it out of caches and logs."""
    return queued_as(Errand.PASSWORD)(never_cache(sensitive_post_parameters()(view)))


def own_page(view: View) -> View:
    """Make a view a private page, which is given the logged-in player after the request."""

    @wraps(view)
    def with_player(request: HttpRequest) -> HttpResponseBase:
        return view(request, request.user)

    return never_cache(login_required(with_player))


def button(page: str) -> Callable[[Callable[..., str]], View]:
    """Make a POST that acts for the viewer, says how it went, and goes back to `next` or `page`.

    The function takes the request and the player, and returns the good news or raises Refusal.
    """

    def decorate(act: Callable[..., str]) -> View:
        @require_POST
        @wraps(act)
        def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            back = safe_next(request) or reverse(page)
            if (player := viewer(request)) is None:
                return redirect_to_login(back)
            try:
                messages.success(request, act(request, player, **arguments))
            except Refusal as refusal:
                messages.error(request, str(refusal))
            return HttpResponseRedirect(back)

        return view

    return decorate
