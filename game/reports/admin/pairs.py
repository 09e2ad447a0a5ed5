"""Pairs and receivers of coins whose hands an operator may want to look at. It only shows."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin.base import ReadOnlyAdmin, require
from accounts.auth import sightings
from accounts.models import Player
from game.hands.models import Hand, HandSeat
from game.reports.models import Pair
from game.reports.pairs import finding, signs
from game.reports.pairs.receivers import Receiver

ROWS_PER_PAGE = 50
SIGNS = {
    "passes_coins": _("Coins go one way"),
    "shares_an_address": _("Share an address"),
}


class Row(NamedTuple):
    pair: signs.Pair
    payer: Player  # the one who has lost more to the other
    payee: Player

    @property
    def signs(self) -> list[StrOrPromise]:
        return [name for sign, name in SIGNS.items() if getattr(self.pair, sign)]

    @property
    def passed(self) -> int:
        return abs(self.pair.passed)

    @property
    def hands_lost(self) -> int:
        return sum((coins > 0) == (self.pair.passed >= 0) for coins in self.pair.payments)


class ReceiverRow(NamedTuple):
    receiver: Receiver
    player: Player
    short_lived: int  # of the accounts that it has played against


@admin.register(Pair)
class PairAdmin(ReadOnlyAdmin[Pair]):
    def get_urls(self) -> list[URLPattern]:
        # None of Django's own, which would show this model's rows: the hands.
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="reports_pair_changelist"),
            path("<int:player_id>/", guard(self.receiver_view), name="reports_receiver"),
            path("<int:first>/<int:second>/", guard(self.pair_view), name="reports_pair"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context, sign = self._context(request), request.GET.get("sign", "")
        pairs = finding.survey(timezone.now()).listed()
        pairs = [pair for pair in pairs if sign not in SIGNS or getattr(pair, sign)]
        page = Paginator(pairs, ROWS_PER_PAGE).get_page(request.GET.get("page"))
        players = Player.objects.in_bulk({pk for pair in page for pk in pair.key})
        context |= {"page_obj": page, "rows": [_row(pair, players) for pair in page], "sign": sign}
        if sign not in SIGNS and page.number == 1:
            listed = [each for each in finding.receivers(timezone.now()) if each.is_listed]
            context["receivers"] = _receiver_rows(listed[:ROWS_PER_PAGE])
        return render(request, "admin/reports/pairs.html", context)

    def pair_view(self, request: HttpRequest, first: int, second: int) -> HttpResponse:
        context, key = self._context(request), (min(first, second), max(first, second))
        if first == second:
            raise Http404
        players = {pk: get_object_or_404(Player, pk=pk) for pk in key}
        pair = finding.survey(timezone.now()).pair(key)
        row = _row(pair, players)
        context |= {"title": f"{row.payer} · {row.payee}", "row": row}
        return render(request, "admin/reports/pair.html", context | _hands(request, pair.hand_ids))

    def receiver_view(self, request: HttpRequest, player_id: int) -> HttpResponse:
        context, player = self._context(request), get_object_or_404(Player, pk=player_id)
        [receiver] = finding.receivers(timezone.now(), player_id) or [Receiver(player_id)]
        context |= {"title": player.nickname, "receivers": _receiver_rows([receiver])}
        context |= _hands(request, receiver.hand_ids)
        return render(request, "admin/reports/receiver.html", context)

    def _context(self, request: HttpRequest) -> dict[str, Any]:
        require(self, request)
        return self.admin_site.each_context(request) | {
            "title": capfirst(self.opts.verbose_name_plural),
            "opts": self.opts,
            "all_signs": SIGNS,
            "days": finding.DAYS,
            "few_hands": finding.FEW_HANDS,
            "days_of_addresses": sightings.KEPT.days,
        }


def _row(pair: signs.Pair, players: dict[int, Player]) -> Row:
    payer, payee = pair.key if pair.passed >= 0 else pair.key[::-1]
    return Row(pair, players[payer], players[payee])


def _receiver_rows(receivers: list[Receiver]) -> list[ReceiverRow]:
    players = Player.objects.in_bulk([each.player_id for each in receivers])
    return [
        ReceiverRow(each, players[each.player_id], len(finding.short_lived(each.opponent_ids)))
        for each in receivers
    ]


def _hands(request: HttpRequest, hand_ids: list[int]) -> dict[str, Any]:
    """Give a page of these hands, the latest first."""
    page = Paginator(hand_ids[::-1], ROWS_PER_PAGE).get_page(request.GET.get("page"))
    seats = Prefetch("seats", HandSeat.objects.select_related("player").order_by("seat"))
    hands = Hand.objects.filter(pk__in=list(page)).prefetch_related("room", seats)
    return {"page_obj": page, "hands": hands.order_by("-pk")}
