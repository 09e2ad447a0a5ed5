"""The gate. On a closed site every address is closed, known or not, but for those named here."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.views.common import viewer

OPEN_TO_STRANGERS = {
    *("entrance", "login", "admin:login", "logout", "set_language"),
    *("manifest", "favicon", "robots"),
    *("recover", "login_link"),  # for a member who is locked out
    *("password_change", "recovery_code", "delete_account"),  # for an account that may not come
}


class GateMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        request.visit = visit = door.visit_by(viewer(request))
        if visit.is_admitted or _is_open(request.path_info, visit.site):
            return self.get_response(request)
        response: HttpResponse
        if request.htmx:
            response = HttpResponseClientRefresh()
        elif request.method == "GET" and request.path != "/":
            response = redirect_to_login(request.get_full_path(), "entrance")
        else:
            response = redirect("entrance")
        add_never_cache_headers(response)
        return response


def _is_open(path: str, site: SiteSettings) -> bool:
    try:
        name = resolve(path).view_name
    except Resolver404:
        return False
    return site.takes_registrations if name == "register" else name in OPEN_TO_STRANGERS
