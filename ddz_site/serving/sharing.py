"""The address at which the friends of whoever is asking can open the site."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from ddz_site.serving import addresses

_listening: tuple[str, int] | None = None


def note_listening(host: str, port: int) -> None:
    global _listening
    _listening = host, port


def origin_for_friends(request: HttpRequest) -> str | None:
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


class SharingMiddleware:
    """Gives each request `origin_for_friends()`, since the game does not import the site."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        request.origin_for_friends = partial(origin_for_friends, request)
        return self.get_response(request)
