"""Who sat down from the same address on the same day. The address itself is never stored."""

import ipaddress
from collections import defaultdict
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.auth.throttle import network_of
from accounts.models import Sighting

KEPT = timedelta(days=7)
# Behind a tunnel, strangers share these few stand-ins by chance.
_STAND_INS = ipaddress.ip_network("240.0.0.0/4")


def is_known(remote_address: str) -> bool:
    """Say whether this is the visitor's own address. Any other is no evidence either way."""
    is_address = bool(network_of(remote_address))
    return is_address and ipaddress.ip_address(remote_address) not in _STAND_INS


def note(player_id: int, remote_address: str, now: datetime) -> None:
    if is_known(remote_address):
        network = network_of(remote_address)
        # With the day in the key, no address can be followed from one day to the next.
        mark = salted_hmac(f"sighting {timezone.localdate(now)}", network, algorithm="sha256")
        sighting = Sighting(player_id=player_id, mark=mark.hexdigest()[:24], seen_at=now)
        Sighting.objects.bulk_create([sighting], ignore_conflicts=True)


def gatherings(now: datetime) -> list[set[int]]:
    """List the players at each address that had several, a day at a time."""
    at: dict[str, set[int]] = defaultdict(set)
    recent = Sighting.objects.filter(seen_at__gt=now - KEPT)
    for mark, player_id in recent.values_list("mark", "player"):
        at[mark].add(player_id)
    return [players for players in at.values() if len(players) > 1]
