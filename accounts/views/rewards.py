"""Coins from the house: relief, the daily sign-in and tasks."""

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import relief
from accounts.models import Player, Transfer
from accounts.views.common import button


@button("lobby")
def claim_relief(request: HttpRequest, player: Player) -> str:
    return _received(relief.claim(player.pk, timezone.now()))


def _received(row: Transfer) -> str:
    return _("You received %(coins)s coins.") % {"coins": f"{row.amount:,}"}
