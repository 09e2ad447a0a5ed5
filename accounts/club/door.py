"""Who may come. Pages and sockets both ask here."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, Subquery
from django.http import HttpRequest

from accounts.club.models import Membership, SiteSettings
from accounts.models import Player


class Visit(NamedTuple):
    site: SiteSettings
    is_admitted: bool
    status: str | None = None  # of the visitor's membership


def may_come(site: SiteSettings) -> Q:
    """Of players. `_may_come` says the same of one."""
    if site.is_for_members:
        return Q(is_staff=True) | Q(membership__status=Membership.Status.ADMITTED)
    return Q(is_staff=True) | Q(is_guest=False) if site.is_closed else Q()


def _may_come(site: SiteSettings, player: Player, status: str | None) -> bool:
    if site.is_for_members:
        return player.is_staff or status == Membership.Status.ADMITTED
    return player.is_staff or not (site.is_closed and player.is_guest)


def visit_by(player: Player | None) -> Visit:
    """In one query."""
    own = Membership.objects.filter(pk=player.pk if player else 0).values("status")
    found = SiteSettings.objects.annotate(status=Subquery(own)).first()
    site, status = (found, found.status) if found else (SiteSettings(), None)
    if player is None:
        return Visit(site, not site.is_closed)
    return Visit(site, _may_come(site, player, status), status)


def visit_of(request: HttpRequest | None) -> Visit:
    """Without a query. An error page that comes before the gate gets the defaults."""
    return getattr(request, "visit", None) or Visit(SiteSettings(), is_admitted=True)


def outsiders(player_ids: Collection[int | None], site: SiteSettings) -> set[int | None]:
    """Those among them who may not come. None stands for all who are not logged in."""
    if not site.is_closed:
        return set()
    inside = Player.objects.filter(may_come(site), pk__in=set(filter(None, player_ids)))
    return set(player_ids).difference(inside.values_list("pk", flat=True))
