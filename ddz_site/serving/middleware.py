"""The site's changes to the stock middleware for compression and the Content-Security-Policy."""

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Compresses whole pages. Django pads each and masks its CSRF token, so no secret shows."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django would compress each piece of a stream by itself, and browsers read only the first.
        return response if response.streaming else super().process_response(request, response)


class ContentPolicyMiddleware(CSPMiddleware):
    """Also names the site's own WebSocket, which older Safari does not count as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.update = {"connect-src": _own_sockets(request), **(parts.update or {})}
        return parts


def _own_sockets(request: HttpRequest) -> list[str]:
    try:
        host = request.get_host()
    except DisallowedHost:
        return []
    if host.startswith("["):  # a policy has no way to write an IPv6 address
        return []
    return [f"{'wss' if request.is_secure() else 'ws'}://{host}"]
