"""Who may come. Pages and sockets both ask here."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Subquery
from django.http import HttpRequest

from accounts.club.models import Door, Membership, SiteSettings
from accounts.models import Player


class Visit(NamedTuple):
    site: SiteSettings
    is_admitted: bool
    status: str | None = None  # of the visitor's membership


def visit_by(player: Player | None) -> Visit:
    """In one query."""
    own = Membership.objects.filter(pk=player.pk if player else 0).values("status")
    found = SiteSettings.objects.annotate(status=Subquery(own)).first()
    site, status = (found, found.status) if found else (SiteSettings(), None)
    if player is None:
        return Visit(site, not site.is_closed)
    return Visit(site, _admits(site, player.is_staff, player.is_guest, status), status)


def visit_of(request: HttpRequest | None) -> Visit:
    """Without a query. An error page that comes before the gate gets the defaults."""
    return getattr(request, "visit", None) or Visit(SiteSettings(), is_admitted=True)


def outsiders(player_ids: Collection[Any], site: SiteSettings) -> set[int | None]:
    """Those among them who may not come. None stands for all who are not logged in."""
    if not site.is_closed:
        return set()
    players = Player.objects.filter(pk__in=player_ids)
    rows = players.values_list("pk", "is_staff", "is_guest", "membership__status")
    return {None, *(pk for pk, *facts in rows if not _admits(site, *facts))}


def _admits(site: SiteSettings, is_staff: bool, is_guest: bool, status: str | None) -> bool:
    if is_staff or not site.is_closed:
        return True
    return not is_guest if site.door == Door.REGISTERED else status == Membership.Status.ADMITTED
