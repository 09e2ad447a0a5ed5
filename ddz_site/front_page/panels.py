"""Gathers the front page's panels. Each takes the permission of the list that it sums up."""

from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.admin.base import operator_of
from accounts.club import door
from accounts.club.models import Membership, SiteSettings
from accounts.models import Player
from ddz_site import __version__
from ddz_site.front_page import backups, health, trends
from game.realtime import attendance
from game.reports import handling
from game.tables.models import Claim
from game.tables.venues import VENUES

MOST_NAMED = 40
register = template.Library()


class Queue(NamedTuple):
    label: str
    length: int
    url: str


@register.simple_tag
def version() -> str:
    return f"ddz {__version__}"


@register.inclusion_tag("admin/front/panels.html", takes_context=True)
def front_page(context: template.Context) -> dict[str, Any]:
    request, now = context["request"], timezone.now()
    operator, site = operator_of(request), door.visit_of(request).site
    shown = {"site": site, "queues": _queues(operator, site), "perms": context["perms"]}
    if operator.has_perm("accounts.view_player"):
        shown |= {"online": _online(), "new_players": trends.new_players(now)}
    if operator.has_perm("game.view_hand"):
        shown["hands"] = trends.hands(now)
    if operator.has_perm("accounts.view_transfer"):
        shown["money"] = trends.coins(now)
    if operator.has_perm("tables.view_tablerow"):
        shown["signs"] = list(health.signs(int(now.timestamp() * 1000)))
        shown |= {"backups": backups.panel(now), "is_superuser": operator.is_superuser}
    return shown


def _queues(operator: Player, site: SiteSettings) -> list[Queue]:
    queues = []
    if operator.has_perm("reports.view_report"):
        waiting = handling.waiting_for(operator).count()
        url = reverse("admin:reports_report_changelist")
        queues.append(Queue(_("Reports waiting"), waiting, url))
    if site.is_for_members and operator.has_perm("club.view_membership"):
        status = Membership.Status.WAITING
        url = reverse("admin:club_membership_changelist", query={"status__exact": status})
        waiting = Membership.objects.filter(status=status).count()
        queues.append(Queue(_("Applications waiting"), waiting, url))
    return queues


def _online() -> dict[str, Any]:
    """Sum up who is here, with those who appear offline to other players."""
    attendees = attendance.online()
    players = Player.objects.filter(pk__in=attendees.values("player_id"))
    named = players.order_by("nickname_key").values_list("pk", "nickname", "claim__table__venue")
    return {
        "count": players.count(),
        "seated": Claim.objects.filter(player__in=players, table__isnull=False).count(),
        "has_visitors": attendees.filter(player_id=attendance.STRANGER).exists(),
        "named": [
            (pk, nickname, VENUES[venue].label if venue in VENUES else "")
            for pk, nickname, venue in named[:MOST_NAMED]
        ],
    }
