"""Checks what an operator has set. No message repeats a value that may hold a password."""

import zoneinfo
from gettext import gettext as _
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

DEFAULT_PORTS = {"http": 80, "https": 443}


def time_zone(name: str) -> str:
    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        problem = _("DDZ_TIME_ZONE is %(name)r, which is no time zone; write one like Europe/Paris")
        raise ImproperlyConfigured(problem % {"name": name}) from None
    return name


def channel_layers(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        return {}
    from redis.connection import parse_url  # slow to import, and most sites do without

    try:
        parse_url(redis_url)
        # An unescaped / ? or # in a password would pass the start of it off as the host.
        is_sound = redis_url.count("@") == urlsplit(redis_url).netloc.count("@")
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ImproperlyConfigured(_("REDIS_URL is malformed; write redis://:PASSWORD@HOST:PORT/0"))
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [redis_url]}}}


def public_origin(url: str) -> str:
    """Write the site's address as a browser's Origin header does; empty if there is none."""
    if not url:
        return ""
    problem = ImproperlyConfigured(
        _("DDZ_PUBLIC_URL must be an address with no path, like https://ddz.example.com")
    )
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise problem from None
    host = f"[{host}]" if ":" in host else host
    has_more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if has_more or parts.scheme not in DEFAULT_PORTS or not split_domain_port(host)[0]:
        raise problem
    is_usual_port = port in (None, DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_usual_port else f":{port}")


def allowed_hosts(origin: str) -> list[str]:
    # Without a public address the site is reached by whatever name the network gives it.
    return [split_domain_port(urlsplit(origin).netloc)[0] if origin else "*"]
