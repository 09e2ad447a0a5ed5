"""Limits on how often something may be tried, by one address or by all together.

The counts are in the database: it is the one store that all processes share, that counts
atomically, and without which the site is down anyway.
"""

import ipaddress
import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from accounts.models import ThrottleCount


@dataclass(frozen=True)
class Limit:
    name: str  # keeps its counts apart from the other limits'
    tries: int
    window: timedelta
    spans_addresses: bool = False


NEW_GUESTS = Limit("guest", 120, timedelta(hours=1))
REGISTRATIONS = Limit("register", 120, timedelta(hours=1))
LOGINS = Limit("login", 150, timedelta(minutes=10))
WRONG_PASSWORDS = Limit("password", 10, timedelta(minutes=10))  # for one account
# An address can be forged, or changed at will, so these go by the account alone.
STRANGERS_WRONG_PASSWORDS = Limit("strangers", 30, timedelta(minutes=20), spans_addresses=True)
KNOWN_LOGINS = Limit("known_login", 30, timedelta(minutes=10), spans_addresses=True)
KNOWN_WRONG_PASSWORDS = Limit("known_password", 10, timedelta(minutes=10), spans_addresses=True)
RECOVERIES = Limit("recovery", 20, timedelta(minutes=10))


class Throttled(Exception):
    def __init__(self, limit: Limit, retry_after_s: int) -> None:
        super().__init__(f"Try again in {retry_after_s} s.")
        self.limit, self.retry_after_s = limit, retry_after_s

    def advice(self) -> str:
        """Tell the visitor what has happened, and how long to wait."""
        minutes = math.ceil(self.retry_after_s / 60)
        if self.limit == STRANGERS_WRONG_PASSWORDS:
            text = ngettext(
                "Too many wrong passwords have been tried for this account. Use a browser where you"
                " have logged in before, or try again in %(count)d minute.",
                "Too many wrong passwords have been tried for this account. Use a browser where you"
                " have logged in before, or try again in %(count)d minutes.",
                minutes,
            )
        elif self.limit.spans_addresses:
            text = ngettext(
                "There have been too many tries for this account. Try again in %(count)d minute.",
                "There have been too many tries for this account. Try again in %(count)d minutes.",
                minutes,
            )
        else:
            text = ngettext(
                "There have been too many tries from your network. Try again in %(count)d minute.",
                "There have been too many tries from your network. Try again in %(count)d minutes.",
                minutes,
            )
        return text % {"count": minutes}


def check(
    request: HttpRequest, limit: Limit, *, subject: str = "", now: datetime | None = None
) -> None:
    """Count one try, or raise Throttled. Each `subject` has a count of its own.

    Call it outside any transaction, whose rollback would take the count with it.
    """
    key, now = _key(request, limit, subject), now or timezone.now()
    counts = ThrottleCount.objects
    current = counts.filter(key=key, ends_at__gt=now).first()
    if current is None:
        counts.filter(ends_at__lte=now).delete()
        current, _ = counts.get_or_create(key=key, defaults={"ends_at": now + limit.window})
    # The conditional update decides, so simultaneous tries cannot share the last place.
    if current.count >= limit.tries or not (
        counts.filter(key=key, count__lt=limit.tries).update(count=F("count") + 1)
    ):
        raise Throttled(limit, math.ceil((current.ends_at - now).total_seconds()))


def forgive(request: HttpRequest, limit: Limit, *, subject: str = "") -> None:
    """Take back one try that turned out right, so that only wrong guesses add up."""
    mine = ThrottleCount.objects.filter(key=_key(request, limit, subject), count__gt=0)
    mine.update(count=F("count") - 1)


def _key(request: HttpRequest, limit: Limit, subject: str) -> str:
    """Hash the count's name, so that the table holds no addresses and no mistyped passwords."""
    client = "" if limit.spans_addresses else network_of(request.META.get("REMOTE_ADDR", ""))
    return salted_hmac(
        "throttle", ascii((limit.name, client, subject)), algorithm="sha256"
    ).hexdigest()


def disguised(remote_address: str) -> str:
    """Hash an address, so that visitors can be seen to share one without its being kept."""
    return salted_hmac("visitor", network_of(remote_address), algorithm="sha256").hexdigest()[:24]


def network_of(remote_address: str) -> str:
    try:
        address = ipaddress.ip_address(remote_address)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        # One home has a whole /64 to choose from.
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return str(address)
