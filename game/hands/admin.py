"""Hands, which can only be read. Cards are never shown here: an operator may be playing."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin, player_link
from accounts.admin.records import PlayerFilter
from accounts.models import Player
from game.hands import venues
from game.hands.models import Hand, HandSeat


class VenueFilter(admin.SimpleListFilter):
    title = _("played at")
    parameter_name = "venue"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(slug, venue.label) for slug, venue in venues.VENUES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(venue=self.value()) if self.value() else queryset


class SeatedFilter(PlayerFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(seats__player=self.value())


@admin.register(Hand)
class HandAdmin(ReadOnlyAdmin[Hand]):
    list_display = ["slug", "started_at", "status", "place", "players", "replay"]
    list_filter = [SeatedFilter, "status", VenueFilter, "room", "started_at"]
    sortable_by = ()
    search_fields = ["slug"]
    search_help_text = _("A whole nickname, or the id of a hand or a table.")
    fields = [
        *("slug", "status", "place", "table_id", "started_at", "ended_at", "rule_list"),
        *("players", "replay"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        seats = Prefetch("seats", HandSeat.objects.select_related("player").order_by("seat"))
        return super().get_queryset(request).prefetch_related("room", seats)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Hand], search_term: str
    ) -> tuple[QuerySet[Hand], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found, players = Q(slug=term) | Q(table_id=term), Player.objects.named(term)
        if players.exists():  # with this subquery, PostgreSQL reads every hand
            found |= Q(pk__in=HandSeat.objects.filter(player__in=players).values("hand"))
        return queryset.filter(found), False

    @admin.display(description=_("played at"))
    def place(self, hand: Hand) -> str:
        return venues.place_of(hand)

    @admin.display(description=_("rules"))
    def rule_list(self, hand: Hand) -> str:
        return ", ".join(f"{key}: {value}" for key, value in sorted(hand.rules.items()))

    @admin.display(description=_("players"))
    def players(self, hand: Hand) -> str:
        is_secret = _is_secret(hand)
        lines = ((_who(seat), "" if is_secret else _result(seat)) for seat in hand.seats.all())
        return format_html_join(SafeString("<br>"), "{} <b>{}</b>", lines)

    @admin.display(description=_("Replay"))
    def replay(self, hand: Hand) -> str:
        if hand.status == Hand.Status.RUNNING:
            return self.get_empty_value_display()
        if _is_secret(hand):
            return gettext("Secret until the day is over")
        url = reverse("replay", args=[hand.slug])
        return format_html('<a href="{}">{}</a>', url, gettext("Replay"))


def _is_secret(hand: Hand) -> bool:
    """Ask once for all of a row's columns, since one of the day's deals takes a query."""
    if "is_secret" not in (row := vars(hand)):
        row["is_secret"] = venues.is_secret(hand)
    return bool(row["is_secret"])


def _who(seat: HandSeat) -> str:
    return player_link(seat.player) if seat.player else f"{seat.name} ({gettext('Bot')})"


def _result(seat: HandSeat) -> str:
    if seat.has_won is None:
        return ""
    return f"{gettext('Landlord') if seat.is_landlord else gettext('Farmer')} {seat.delta:+,}"


def recent_hands(player: Player, most: int) -> list[tuple[Hand, str]]:
    """List the player's latest hands, each with the result unless that is secret."""
    seats = player.hand_seats.select_related("hand__room").order_by("-hand")[:most]
    return [(seat.hand, "" if venues.is_secret(seat.hand) else _result(seat)) for seat in seats]
