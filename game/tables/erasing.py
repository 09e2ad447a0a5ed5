from functools import partial

from django.utils.translation import gettext as _

from accounts.auth.deletion import Eraser
from accounts.models import Player
from game.tables.models import Claim
from game.tables.play import renaming
from game.tables.runtime.process import tables


def _obstacle(player: Player) -> str | None:
    is_busy = Claim.objects.filter(player=player).exists()
    if is_busy and player.is_program:
        return _("Your program is in a hand. Revoke its token, and try again in a minute.")
    return _("Leave your table or finish your tournament first.") if is_busy else None


ERASER = Eraser(obstacle=_obstacle, afterwards=partial(renaming.update_on_tables, tables))
