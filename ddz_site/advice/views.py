from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.template.loader import render_to_string
from django.utils import translation
from django.views import csrf
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ddz_site.advice import faults
from game.realtime import clock
from game.realtime.models import Process

_CROWD_COUNTS_FOR_MS = 10_000


def page(
    request: HttpRequest, status: int, fault: faults.ProxyFault, **details: str
) -> HttpResponse:
    """Render the page that explains a fault, with no other middleware and no database."""
    with translation.override(translation.get_language_from_request(request)):
        context = {"code": status, "cure": fault.report(**details), "url": settings.PUBLIC_URL}
        html = render_to_string("advice.html", context)
    return HttpResponse(html, status=status, headers={"Cache-Control": "no-store"})


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    if reason != REASON_BAD_ORIGIN % origin or not _is_from_own_page(request, origin):
        return csrf.csrf_failure(request, reason)
    if origin == "null":
        return page(request, 403, faults.HIDDEN_ORIGIN)
    fault, details = _about_origin(request, origin)
    return page(request, 403, fault, **details)


@require_safe
@never_cache
def socket_advice(request: HttpRequest) -> HttpResponse:
    """Tell a page whose socket fails that the site is up, and then, with `origin`, the cause."""
    origin, host = request.GET.get("origin"), request.get_host()
    if not origin:
        return HttpResponse(status=204)
    # A process that has run out of connections refuses a socket, yet answers on an open one.
    if Process.objects.filter(crowded_ms__gt=clock.now_ms() - _CROWD_COUNTS_FOR_MS).exists():
        return HttpResponse(status=204)
    if origin in (settings.CSRF_TRUSTED_ORIGINS or [f"http://{host}", f"https://{host}"]):
        cure = faults.NO_WEBSOCKET.report()
    else:
        fault, details = _about_origin(request, origin)
        cure = fault.report(**details)
    return HttpResponse(cure, content_type="text/plain; charset=utf-8")


def _is_from_own_page(request: HttpRequest, origin: str) -> bool:
    """Guess whether a form is ours. That only chooses the words: it is refused either way."""
    if relation := request.headers.get("Sec-Fetch-Site"):  # sent only over HTTPS
        return relation == "same-origin"
    hosts = (origin.partition("://")[2], request.get_host())
    domain, own = (split_domain_port(each)[0] for each in hosts)
    # Another site's form comes without our cookies.
    return domain == own or settings.CSRF_COOKIE_NAME in request.COOKIES


def _about_origin(request: HttpRequest, origin: str) -> tuple[faults.ProxyFault, dict[str, str]]:
    if settings.PUBLIC_URL:
        return faults.OTHER_ORIGIN, {"origin": origin, "url": settings.PUBLIC_URL}
    return faults.CHANGED_HOST, {"origin": origin, "host": request.get_host()}
