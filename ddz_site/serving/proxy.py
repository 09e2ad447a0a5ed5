"""Learns from a proxy or tunnel who the visitor is and what they opened, for pages and sockets."""

import ipaddress
import socket
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.crypto import salted_hmac

from accounts.auth.throttle import network_of
from ddz_site.advice import faults
from ddz_site.config.environment import DEFAULT_PORTS
from ddz_site.serving import addresses

Headers = dict[bytes, str]

STAND_IN_ADDRESSES = 16
_SIGNS_OF_A_PROXY = {b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-forwarded-proto"}
_OWN_NAME = socket.gethostname().lower()  # which Debian resolves to a loopback address


def as_the_visitor_sent_it(scope: dict[str, Any]) -> Any:
    scope = scope | {"root_path": ""}  # daphne takes this from a header that anyone can send
    headers = {name: value.decode("latin1") for name, value in scope["headers"]}
    peer = scope["client"][0] if scope.get("client") else "127.0.0.1"  # else a Unix socket
    # A proxy is on this machine or a private network; whoever comes from further is a visitor.
    is_nearby = not addresses.parse(peer).is_global
    if not settings.PUBLIC_URL:
        scheme, host = _guess_what_was_opened(headers, is_nearby)
    elif is_nearby:
        scheme, host = _ask_what_was_opened(headers)
    else:
        return scope
    if scope["type"] == "http" and (scheme == "https" or settings.PUBLIC_URL):
        scope["scheme"] = "https" if scheme == "https" else "http"
    if host != headers.get(b"host", ""):
        others = [header for header in scope["headers"] if header[0] != b"host"]
        scope["headers"] = [(b"host", host.encode("latin1")), *others]
    if is_nearby and _is_proxy(peer, headers):
        scope["client"] = [_visitor(headers, host), 0]
    return scope


def _ask_what_was_opened(headers: Headers) -> tuple[str, str]:
    host, forwarded = headers.get(b"host", ""), _first(headers, b"x-forwarded-host")
    if forwarded and not validate_host(_domain(host), settings.ALLOWED_HOSTS):
        host = forwarded
    return _first(headers, b"x-forwarded-proto") or settings.PUBLIC_URL.partition(":")[0], host


def _guess_what_was_opened(headers: Headers, is_nearby: bool) -> tuple[str, str]:
    """Trust the browser's headers. A liar misleads only themselves: no other site can set them."""
    host, scheme = headers.get(b"host", ""), _first(headers, b"x-forwarded-proto")
    forwarded = _first(headers, b"x-forwarded-host") if is_nearby else ""
    with suppress(ValueError, KeyError):
        page = urlsplit(headers.get(b"origin") or headers.get(b"referer", ""))
        spellings = {page.netloc, f"{page.netloc}:{DEFAULT_PORTS[page.scheme]}"}
        if page.netloc and spellings & {host, forwarded}:
            # A link may have led from HTTP to HTTPS, but a form or a socket is its page's own.
            may_differ = b"origin" not in headers and scheme == "https"
            return scheme if may_differ else page.scheme, page.netloc
    # For the same name, X-Forwarded-Host has often lost the port.
    return scheme, forwarded if _domain(forwarded) not in ("", _domain(host)) else host


def _is_proxy(peer: str, headers: Headers) -> bool:
    if not _SIGNS_OF_A_PROXY.isdisjoint(headers):
        return True
    # One that adds nothing, such as `ssh -R`, connects from here and asks for another's name.
    name = _domain(headers.get(b"host", ""))
    is_ours = name in ("", _OWN_NAME) or addresses.means_this_machine(name)
    return not is_ours and addresses.parse(peer).is_loopback


def _visitor(headers: Headers, host: str) -> str:
    # The last entry is the one that the proxy wrote; the visitor may have written the others.
    claimed = headers.get(b"x-forwarded-for", "").rpartition(",")[2].strip()
    network = network_of(claimed)
    if not settings.PUBLIC_URL:
        faults.UNANNOUNCED_PROXY.log(host=host)
    elif network:
        return str(ipaddress.ip_address(claimed))
    elif validate_host(_domain(host), settings.ALLOWED_HOSTS):  # else it is a monitor, or refused
        faults.NO_VISITOR_ADDRESS.log()
    cookies = parse_cookie(headers.get(b"cookie", ""))
    return _stand_in(network or cookies.get(settings.CSRF_COOKIE_NAME, ""))


def _stand_in(mark: str) -> str:
    """Choose one of a few reserved addresses for a visitor known only by what they could forge.

    A party then has several addresses' limits between them, and a forger no more than that.
    """
    digest = salted_hmac("stand-in", mark, algorithm="sha256").digest()
    return f"240.0.0.{digest[0] % STAND_IN_ADDRESSES}"


def _first(headers: Headers, name: bytes) -> str:
    """Read the first proxy's entry, since that is the one that the browser spoke to."""
    return headers.get(name, "").partition(",")[0].strip()


def _domain(host: str) -> str:
    return split_domain_port(host)[0]
