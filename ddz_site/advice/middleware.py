from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path

from accounts.cookies import cookie_name
from ddz_site.advice import faults, views

# A browser keeps a Secure cookie, and sends it back, only over HTTPS.
_PROOF_OF_HTTPS = "redirected"
_PROOF_LASTS_S = 10


class AdviceMiddleware:
    """Explains a wrong proxy, where Django's checks would give a bare 400 or redirect for ever."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(settings.STATIC_URL):  # which the page of advice needs too
            return self.get_response(request)
        if request.META.get("QUERY_STRING") == "unstyled":
            _look_for_sub_path(request)
            return HttpResponse(status=204)
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            return self._redirect_once(request)
        if settings.PUBLIC_URL and not _is_own_host(request):
            host = request.headers.get("Host", "")
            return views.page(request, 400, faults.OTHER_HOST, host=host, url=settings.PUBLIC_URL)
        return self.get_response(request)

    def _redirect_once(self, request: HttpRequest) -> HttpResponse:
        proof = cookie_name(_PROOF_OF_HTTPS)
        if proof in request.COOKIES:
            return views.page(request, 400, faults.HIDDEN_HTTPS)
        response = self.get_response(request)
        response["Cache-Control"] = "no-store"  # or the browser would go round without asking
        response.set_cookie(proof, "1", _PROOF_LASTS_S, secure=True, httponly=True)
        return response


def _is_own_host(request: HttpRequest) -> bool:
    try:
        request.get_host()
    except DisallowedHost:
        return False
    return True


def _look_for_sub_path(request: HttpRequest) -> None:
    """Log a proxy's sub-path. A page that lacks its styles asks for this: parts/unstyled.html."""
    try:
        opened = urlsplit(request.headers.get("Referer", "")).path
    except ValueError:
        return
    # The proxy may or may not have taken its prefix off. Only that is logged, and no table's id.
    prefix, slash, rest = opened.removeprefix("/").partition("/")
    is_stripped = opened != request.path and opened.endswith(request.path)
    if is_stripped or (slash and not is_valid_path(opened) and is_valid_path(f"/{rest}")):
        faults.SUB_PATH.log(path=f"/{prefix}/")
