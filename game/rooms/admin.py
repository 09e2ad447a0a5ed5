"""The admin's pages of rooms and of the economy, which together must let a new player in."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Min, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.admin.base import SingleRowAdmin, grouped
from accounts.admin.offers import OfferAdmin
from accounts.models import Economy
from game.engine.rules import Mode, Rules, Wild
from game.hands.models import Hand
from game.rooms.models import Room, RoomSettings
from game.tables.models import TableRow

_LACKED_BY: dict[str, dict[str, StrOrPromise]] = {
    Mode.CLASSIC: {"super_double": _("Happy rules only.")},
    Mode.HAPPY: {"challenge": _("Happy rules have doubling instead. Switch this off.")},
    Mode.TWO: dict.fromkeys(
        ("wild", "challenge", "reveal", "super_double", "is_clumped"),
        _("The two-player game does not have this. Switch it off."),
    ),
}


def _rooms_for_new_players() -> QuerySet[Room]:
    return Room.objects.filter(is_offered=True, least_level=1)


def _lowest_entry() -> int | None:
    coins: int | None = _rooms_for_new_players().aggregate(coins=Min("least_coins"))["coins"]
    return coins


def _warn_of_barriers(request: HttpRequest) -> None:
    """Warn if players may be shut out. It may be meant, as on a site for tournaments alone."""
    economy, entry = Economy.current(), _lowest_entry()
    if entry is None or entry > economy.first_day_coins:
        messages.warning(request, _("No room is open to a new player now."))
        return
    if entry > economy.starting_coins:
        text = _("The cheapest room takes %(coins)s coins, more than a new player starts with.")
        messages.warning(request, text % {"coins": f"{entry:,}"})
    if not economy.sign_in_coins and (not economy.relief_per_day or economy.relief_below < entry):
        text = _("A player who falls below %(coins)s coins may never be able to play again.")
        messages.warning(request, text % {"coins": f"{entry:,}"})


class EconomyForm(ModelForm[Economy]):
    def clean(self) -> dict[str, Any] | None:
        if not self.errors and (entry := _lowest_entry()):
            most = Economy(**self.cleaned_data).first_day_coins
            if most < entry:
                text = _(
                    "A new player could enter no room: the cheapest takes %(needed)s coins, "
                    "and with relief and the sign-in a first day brings %(most)s."
                )
                self.add_error(
                    "starting_coins", text % {"needed": f"{entry:,}", "most": f"{most:,}"}
                )
        return super().clean()


@admin.register(Economy)
class EconomyAdmin(SingleRowAdmin[Economy]):
    form = EconomyForm

    def save_model(self, request: HttpRequest, obj: Economy, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        _warn_of_barriers(request)


admin.site.register(RoomSettings, SingleRowAdmin)


class RoomForm(ModelForm[Room]):
    def clean(self) -> dict[str, Any] | None:
        """Refuse settings that are each in range, but that no table could honour together."""
        given = self.cleaned_data
        if mode := given.get("mode"):
            self._check_mode(mode)
        if 0 < given.get("landlord_cap", 0) < given.get("farmer_cap", 0):
            text = _("The landlord's cap covers both farmers, so it cannot be below a farmer's.")
            self.add_error("landlord_cap", text)
        if 0 < given.get("least_coins", 0) < given.get("rate", 0):
            text = _("This is below the rate, so a player could not pay for the smallest loss.")
            self.add_error("least_coins", text)
        if not self.errors and given["is_offered"]:
            self._keep_a_room_for_new_players()
        return super().clean()

    def _check_mode(self, mode: str) -> None:
        # Its open tables take on every other change with their next deal.
        if self.instance.pk and Rules.of(mode).seats != self.instance.rules.seats:
            self.add_error("mode", _("A room keeps its number of seats. Add a new room instead."))
            return
        for field, why in _LACKED_BY[mode].items():
            if self.cleaned_data.get(field) not in (None, False, Wild.NONE):
                self.add_error(field, why)

    def _keep_a_room_for_new_players(self) -> None:
        most = Economy.current().first_day_coins
        within_reach = _rooms_for_new_players().filter(least_coins__lte=most)
        if list(within_reach.values_list("pk", flat=True)) != [self.instance.pk]:
            return
        text = _("This is the only room that a new player can enter, and this would shut them out.")
        for field, highest in (("least_coins", most), ("least_level", 1)):
            if self.cleaned_data[field] > highest:
                self.add_error(field, text)


@admin.register(Room)
class RoomAdmin(OfferAdmin[Room]):
    form = RoomForm
    save_as = True
    list_display = [
        *("name_zh", "name_en", "mode", "wild", grouped(Room, "rate")),
        *(grouped(Room, "least_coins"), "least_level", "bot_level", "position", "is_offered"),
    ]
    list_display_links = ["name_zh", "name_en"]
    list_filter = ["is_offered", "mode", "wild"]
    fieldsets = [
        (
            None,
            {
                "fields": ["name_zh", "name_en", "slug", "position", "is_offered"],
                "description": _(
                    "Changes apply from the next deal. A room in which hands have been played "
                    "cannot be deleted: take it off offer to close it."
                ),
            },
        ),
        (
            _("Rules"),
            {
                "fields": [
                    *("mode", "wild", "challenge", "reveal", "four_with_two", "loose_wings"),
                    *("super_double", "is_clumped", "card_counter"),
                ]
            },
        ),
        (
            pgettext_lazy("room settings", "Stakes"),
            {"fields": ["rate", "farmer_cap", "landlord_cap", "experience"]},
        ),
        (pgettext_lazy("room settings", "Entry"), {"fields": ["least_coins", "least_level"]}),
        (
            pgettext_lazy("room settings", "Clocks"),
            {"fields": ["play_s", "auction_s", "other_s", "idle_s", "deal_card_ms"]},
        ),
        (
            pgettext_lazy("room settings", "Bots"),
            {"fields": ["bot_level", "bot_wait_s", "bot_pause_ms", "guided_auto"]},
        ),
    ]

    def save_model(self, request: HttpRequest, obj: Room, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        _warn_of_barriers(request)

    def why_kept(self, obj: Room) -> StrOrPromise | None:
        if Hand.objects.filter(room=obj).exists():
            return _("Hands have been played in this room, and their records name it.")
        if TableRow.objects.filter(room=obj, closed_ms=None).exists():
            return _("Players are waiting in this room. It can be deleted once they have left.")
        return None

    def delete_model(self, request: HttpRequest, obj: Room) -> None:
        TableRow.objects.filter(room=obj, closed_ms__isnull=False).delete()
        obj.delete()
        _warn_of_barriers(request)
