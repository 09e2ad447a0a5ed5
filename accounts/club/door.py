"""Who may come. Pages and sockets both ask here."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import BigIntegerField, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone

from accounts.club.models import Membership, SiteSettings
from accounts.models import Player

OPEN_TO_STRANGERS = {
    *("entrance", "login", "admin:login", "logout", "set_language"),
    *("manifest", "favicon", "robots"),
    *("recover", "login_link"),  # for a member who is locked out
    *("password_change", "recovery_code", "delete_account"),  # for an account that may not come
}


class Visit(NamedTuple):
    site: SiteSettings
    is_admitted: bool  # by the door, whatever ban there is
    status: str | None = None  # of the visitor's membership
    is_banned: bool = False

    @property
    def is_inside(self) -> bool:
        """Whether the site's pages are open to the visitor, and so may be offered."""
        return self.is_admitted and not self.is_banned

    @property
    def may_register(self) -> bool:
        return not self.is_banned and self.passes_gate_to("register")

    def passes_gate_to(self, view_name: str) -> bool:
        if self.is_admitted or view_name in OPEN_TO_STRANGERS:
            return True
        return view_name == "register" and self.site.takes_registrations


def may_come(site: SiteSettings) -> Q:
    """Make the filter for players who may come. `_may_come` says the same of one."""
    if site.is_for_members:
        return Q(is_staff=True) | Q(membership__status=Membership.Status.ADMITTED)
    return Q(is_staff=True) | Q(is_guest=False) if site.is_closed else Q()


def _may_come(site: SiteSettings, player: Player, status: str | None) -> bool:
    if site.is_for_members:
        return player.is_staff or status == Membership.Status.ADMITTED
    return player.is_staff or not (site.is_closed and player.is_guest)


def visit_by(player: Player | None) -> Visit:
    """Read the site's settings and the visitor's standing, in one query."""
    own = Membership.objects.filter(pk=player.pk if player else 0).values("status")
    found = SiteSettings.objects.annotate(status=Subquery(own)).first()
    site, status = (found, found.status) if found else (SiteSettings(), None)
    if player is None:
        return Visit(site, not site.is_closed)
    return Visit(site, _may_come(site, player, status), status, player.is_banned(timezone.now()))


def visit_of(request: HttpRequest | None) -> Visit:
    """Return what the gate read. An error page that comes before the gate gets the defaults."""
    return getattr(request, "visit", None) or Visit(SiteSettings(), is_admitted=True)


def outsiders(player_ids: Collection[int | None], site: SiteSettings) -> set[int | None]:
    """Return those who may not come. None stands for all who are not logged in."""
    if not site.is_closed:
        return set()
    asked = Player.objects.filter(pk__in=set(filter(None, player_ids)))
    # A program comes if its owner may.
    asked = asked.alias(person=Coalesce("owner", "pk", output_field=BigIntegerField()))
    inside = Player.objects.filter(may_come(site), pk=OuterRef("person"))
    return set(player_ids).difference(asked.filter(Exists(inside)).values_list("pk", flat=True))
