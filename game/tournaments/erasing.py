from django.utils.translation import gettext as _

from accounts.auth.deletion import Eraser
from accounts.models import Player
from game.tournaments.models import Medals, Tournament


def _obstacle(player: Player) -> str | None:
    # Even a player who is out may yet be paid a prize or a refund.
    if player.entries.filter(withdrawal="", tournament__status__in=Tournament.LIVE).exists():
        return _("Withdraw from your tournament, or wait until it ends.")
    return None


ERASER = Eraser(obstacle=_obstacle, to_lose=lambda pk: [Medals.objects.filter(player=pk)])
