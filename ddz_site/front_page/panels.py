"""Gathers the front page's panels. Each takes the permission of the list that it sums up."""

from datetime import datetime
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.club.models import Membership, SiteSettings
from accounts.models import Player
from ddz_site.front_page import backups, health, trends
from game.realtime import attendance
from game.reports import handling
from game.tables.models import Claim
from game.tables.venues import VENUES

MOST_NAMED = 40


class Queue(NamedTuple):
    label: str
    length: int
    url: str


def context_for(operator: Player, site: SiteSettings, now: datetime) -> dict[str, Any]:
    context: dict[str, Any] = {"site": site, "queues": _queues(operator, site)}
    if operator.has_perm("accounts.view_player"):
        context |= {"online": _online(), "new_players": trends.new_players(now)}
    if operator.has_perm("game.view_hand"):
        context["hands"] = trends.hands(now)
    if operator.has_perm("accounts.view_transfer"):
        context["money"] = trends.coins(now)
    if operator.has_perm("tables.view_tablerow"):
        context["signs"] = list(health.signs(int(now.timestamp() * 1000)))
        context |= {"backups": backups.panel(now), "is_superuser": operator.is_superuser}
    return context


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
