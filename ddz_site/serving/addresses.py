"""Where to listen, and how to tell people."""

import errno
import ipaddress
import os
import socket
from gettext import gettext as _

import ifaddr
from django.core.exceptions import ImproperlyConfigured

# Containers, virtual machines and tunnels, which no phone on the Wi-Fi can reach.
_VIRTUAL_ADAPTERS = ("br-", "docker", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet")


def check(host: str, port: int) -> str:
    """The IP address to listen on, once it is known to be free."""
    if not 0 <= port <= 65535:
        raise ImproperlyConfigured(_("--port must be from 0 to 65535"))
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_rest, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        with socket.socket(family) as probe:
            if os.name == "posix":  # as the server will, so that a restart need not wait
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(host, port, error) from None
    return str(address[0])


def cannot_listen(host: str, port: int, error: Exception) -> ImproperlyConfigured:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        problem = _("port %(port)d is in use; stop what uses it, or choose another with --port")
    elif code == errno.EACCES:
        problem = _("this user may not listen on port %(port)d; choose another with --port")
    else:
        problem = _("%(host)r is not an address of this machine; try --host 127.0.0.1 or 0.0.0.0")
    return ImproperlyConfigured(problem % {"host": host, "port": port})


def url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def for_other_devices(host: str) -> list[str]:
    """This machine's own addresses, from its adapters: nothing is sent to find them."""
    if not (listening := ipaddress.ip_address(host)).is_unspecified:
        return []
    real: list[str] = []
    virtual: list[str] = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            is_served = address.version <= listening.version
            if is_served and not address.is_loopback and not address.is_link_local:
                is_virtual = adapter.name.startswith(_VIRTUAL_ADAPTERS)
                (virtual if is_virtual else real).append(str(address))
    return real or virtual
