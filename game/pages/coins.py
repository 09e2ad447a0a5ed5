"""Relief and the statement, with what hands and tournaments add to them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.db.models import Sum

from accounts.coins import ledger, relief, statement
from accounts.models import Player, Reason, Transfer
from game.hands import venues
from game.hands.models import HandSeat
from game.tournaments.models import Tournament


def relief_status(player: Player, now: datetime) -> relief.Status:
    return relief.status(player, now, _refundable_fees)


def claim_relief(player_id: int, now: datetime) -> Transfer:
    return relief.claim(player_id, now, _refundable_fees)


def statement_lines(player: Player, rows: Sequence[Transfer]) -> list[statement.Line]:
    tournaments = Tournament.objects.filter(slug__in={row.reference for row in rows})
    links = {each.slug: (each.name, each.get_absolute_url()) for each in tournaments}
    slugs = {row.reference for row in rows if row.reason == Reason.HAND}
    seats = HandSeat.objects.filter(hand__slug__in=slugs).select_related("hand__room", "player")
    hands: dict[str, list[HandSeat]] = {}
    for seat in seats.order_by("seat"):
        hands.setdefault(seat.hand.slug, []).append(seat)
    return [
        _of_hand(line, player, hands[line.row.reference]) if line.row.reference in hands else line
        for line in statement.lines(player, rows, links)
    ]


def _of_hand(line: statement.Line, player: Player, seats: list[HandSeat]) -> statement.Line:
    # A landlord has a row for each farmer, in the order of `Settlement.payments`.
    opponent = landlord = next(seat for seat in seats if seat.is_landlord)
    if landlord.player_id == player.pk:
        farmers = seats[landlord.seat + 1 :] + seats[: landlord.seat]
        opponent = farmers[ledger.payment_index(line.row)]
    return replace(line, detail=venues.place_of(landlord.hand), opponent=opponent.name)


def _refundable_fees(player: Player) -> int:
    entries = player.entries.filter(withdrawal="", tournament__status=Tournament.Status.OPEN)
    return entries.aggregate(fees=Sum("fee"))["fees"] or 0
