"""Finds the address at which other devices can open the site."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from ddz_site.serving import addresses

_listening: tuple[str, int] | None = None


def note_listening(host: str, port: int) -> None:
    global _listening
    _listening = host, port


def reachable_origin(request: HttpRequest) -> str | None:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host = request.get_host()
    if not addresses.means_this_machine(split_domain_port(host)[0]):
        return f"{request.scheme}://{host}"
    # From a container's host, say, the browser's "this machine" is not ours, nor is its network.
    if _listening and addresses.means_this_machine(request.META.get("REMOTE_ADDR", "")):
        for address in addresses.for_other_devices(_listening[0]):
            return addresses.url(address, _listening[1]).removesuffix("/")
    return None


class SharingMiddleware(MiddlewareMixin):
    """Gives each request `reachable_origin()`, since the game does not import the site."""

    def process_request(self, request: Any) -> None:
        request.reachable_origin = partial(reachable_origin, request)
