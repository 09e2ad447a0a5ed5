"""Relief and the statement, with what tournaments add to them."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Sum

from accounts.coins import relief, statement
from accounts.models import Player, Transfer
from game.tournaments.models import Tournament


def relief_status(player: Player, now: datetime) -> relief.Status:
    return relief.status(player, now, _refundable_fees)


def claim_relief(player_id: int, now: datetime) -> Transfer:
    return relief.claim(player_id, now, _refundable_fees)


def statement_lines(player: Player, rows: Sequence[Transfer]) -> list[statement.Line]:
    tournaments = Tournament.objects.filter(slug__in={row.reference for row in rows})
    links = {each.slug: (each.name, each.get_absolute_url()) for each in tournaments}
    return statement.lines(player, rows, links)


def _refundable_fees(player: Player) -> int:
    entries = player.entries.filter(withdrawal="", tournament__status=Tournament.Status.OPEN)
    return entries.aggregate(fees=Sum("fee"))["fees"] or 0
