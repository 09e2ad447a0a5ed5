"""Who is at the other end of a socket, and whether he may still be."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.auth import throttle
from accounts.models import Player
from game.tables.models import Claim
from game.tables.play import absence
from game.tables.state.changing import Tables
from game.tables.state.clock import as_datetime


def is_same_origin(headers: Mapping[str, str]) -> bool:
    """Another site's page must not open a socket with a player's cookies."""
    try:
        origin = urlsplit(headers.get("origin", ""))
    except ValueError:
        return False
    if trusted := settings.CSRF_TRUSTED_ORIGINS:
        return f"{origin.scheme}://{origin.netloc}" in trusted
    return bool(origin.netloc) and origin.netloc == headers.get("host")


def player_of(session_key: str) -> Player | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key or None)
    player = auth.get_user(request)
    return player if isinstance(player, Player) else None


def visitor_name(player_id: int | None, peer: Sequence[Any] | None) -> str:
    """Whose limits a socket counts against: an account's number, or @ and its address's hash."""
    if player_id:
        return str(player_id)
    network = throttle.network_of(peer[0] if peer else "")
    return "@" + salted_hmac("visitor", network, algorithm="sha256").hexdigest()[:24]


def may_stay(session_key: str, player_id: int | None, now: datetime) -> bool:
    player = player_of(session_key)
    return player is not None and player.pk == player_id and not player.is_banned(now)


def changed_since(moment: datetime) -> dict[int, datetime | None]:
    """Those who have logged out, changed a password or been banned."""
    changed = Player.objects.filter(access_changed_at__gt=moment)
    return dict(changed.values_list("pk", "access_changed_at"))


def unseat_banned(tables: Tables, player_ids: list[int]) -> None:
    now = as_datetime(tables.now_ms())
    banned = Claim.objects.filter(pk__in=player_ids, player__banned_until__gt=now)
    tables.change_each(
        (table_id, partial(absence.remove, player_id=player_id))
        for player_id, table_id in banned.exclude(table=None).values_list("pk", "table")
    )
