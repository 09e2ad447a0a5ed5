from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from ddz_site.monitoring.healthz import healthz
from ddz_site.monitoring.metrics import metrics

PROBES = {"/healthz": healthz, "/metrics": metrics}


class ProbeMiddleware:
    """Monitors ask each process at its own address, so these come before host and HTTPS checks."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        probe = PROBES.get(request.path_info)
        if probe is None:
            return self.get_response(request)
        response = probe(request)
        response["Cache-Control"] = "no-store"
        return response
