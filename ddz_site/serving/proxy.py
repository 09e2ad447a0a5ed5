"""Learns from the reverse proxy who the visitor is, for pages and sockets alike."""

import ipaddress
from contextlib import suppress
from typing import Any

from django.conf import settings


def as_the_visitor_sent_it(scope: dict[str, Any]) -> Any:
    scope = scope | {"root_path": ""}  # daphne takes this from a header that anyone can send
    if not settings.PUBLIC_URL or not _is_nearby(scope.get("client")):
        return scope
    headers = {name: value.decode("latin1") for name, value in scope["headers"]}
    # The last entry is the one that the proxy wrote; the visitor may have written the others.
    address = headers.get(b"x-forwarded-for", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        scope["client"] = [str(ipaddress.ip_address(address)), 0]
    if scope["type"] == "http":
        scheme = headers.get(b"x-forwarded-proto") or settings.PUBLIC_URL.partition(":")[0]
        scope["scheme"] = "https" if scheme == "https" else "http"
    return scope


def _is_nearby(peer: list[Any] | None) -> bool:
    """A proxy is on this machine or a private network; whoever comes from further is a visitor."""
    if not peer:
        return True  # a Unix socket
    address = ipaddress.ip_address(peer[0])
    return not (getattr(address, "ipv4_mapped", None) or address).is_global
