"""Sends strangers to a closed site's entrance, from every address but those `door` names."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts.club import door
from accounts.views.common import viewer


class GateMiddleware(MiddlewareMixin):
    def process_request(self, request: Any) -> HttpResponse | None:
        request.visit = visit = door.visit_by(viewer(request))
        if visit.is_admitted or visit.passes_gate_to(_view_name(request.path_info)):
            return None
        response: HttpResponse
        if request.htmx:
            response = HttpResponseClientRefresh()
        elif request.method == "GET" and request.path != "/":
            response = redirect_to_login(request.get_full_path(), "entrance")
        else:
            response = redirect("entrance")
        add_never_cache_headers(response)
        return response


def _view_name(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""
