from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.forms import ModelForm
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.admin.offers import OfferAdmin
from game.engine.rules import Mode
from game.models import Room


class RoomForm(ModelForm[Room]):
    def clean(self) -> dict[str, Any] | None:
        """Settings that are each in range, but that no table could honour together."""
        given = self.cleaned_data
        if given.get("mode") == Mode.HAPPY and given.get("challenge"):
            text = _("Happy rules have doubling instead. Switch this off.")
            self.add_error("challenge", ValidationError(text))
        if 0 < given.get("landlord_cap", 0) < given.get("farmer_cap", 0):
            text = _("The landlord's cap covers both farmers, so it cannot be below a farmer's.")
            self.add_error("landlord_cap", ValidationError(text))
        if 0 < given.get("least_coins", 0) < given.get("rate", 0):
            text = _("This is below the rate, so a player could not pay for the smallest loss.")
            self.add_error("least_coins", ValidationError(text))
        return super().clean()


@admin.register(Room)
class RoomAdmin(OfferAdmin[Room]):
    stakes = "hand_set"
    form = RoomForm
    save_as = True
    list_display = [
        *("name_zh", "name_en", "mode", "wild", "rate", "least_coins", "least_level"),
        *("bot_level", "position", "is_offered"),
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
            {"fields": ["mode", "wild", "challenge", "reveal", "four_with_two", "card_counter"]},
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
            {"fields": ["bot_level", "bot_wait_s", "bot_pause_ms"]},
        ),
    ]
