"""Where to listen, and how to tell people."""

import errno
import ipaddress
import os
import re
import socket
from gettext import gettext as _

import ifaddr
from django.core.exceptions import ImproperlyConfigured

# Containers, virtual machines and tunnels, which no phone on the Wi-Fi can reach.
_VIRTUAL_NAME = re.compile("br-|docker|tailscale|u?tun|vboxnet|veth|virbr|vmnet|wg|zt")
_VIRTUAL_MAKE = re.compile("Virtual|VPN|TAP-|Tunnel|Wintun")
_PROXY_CLIENTS = ipaddress.ip_network("198.18.0.0/15")  # Clash and its like, under any name


def check(host: str, port: int) -> str:
    """Check that the port is free, and return the IP address to listen on."""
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


def parse(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(text.strip("[]"))
    return getattr(address, "ipv4_mapped", None) or address


def means_this_machine(name: str) -> bool:
    """Say whether, on a friend's phone, this name or address would lead to the phone itself."""
    try:
        return parse(name).is_loopback or parse(name).is_unspecified
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def for_other_devices(host: str) -> list[str]:
    """List where they reach a server on `host`, likeliest first. Nothing is sent to find out."""
    if not (listening := ipaddress.ip_address(host)).is_unspecified:
        return [] if listening.is_loopback else [host]
    real: list[str] = []
    virtual: list[str] = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            is_served = address.version <= listening.version
            if is_served and not address.is_loopback and not address.is_link_local:
                is_virtual = _is_virtual(adapter) or address in _PROXY_CLIENTS
                (virtual if is_virtual else real).append(str(address))
    return sorted(real or virtual, key=lambda each: (":" in each, not each.startswith("192.168.")))


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    # On Windows an adapter's name is a GUID, and its nice name is its maker's description.
    return bool(_VIRTUAL_NAME.match(adapter.name) or _VIRTUAL_MAKE.search(adapter.nice_name))
