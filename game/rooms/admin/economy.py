"""The economy, and whether it and the rooms together let a player in."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Min, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.admin.base import SingleRowAdmin
from accounts.models import Economy
from game.rooms.models import Room


def rooms_for_new_players() -> QuerySet[Room]:
    return Room.objects.filter(is_offered=True, least_level=1)


def _lowest_entry() -> int | None:
    coins: int | None = rooms_for_new_players().aggregate(coins=Min("least_coins"))["coins"]
    return coins


def warn_of_barriers(request: HttpRequest) -> None:
    """An operator may mean these, as on a site for tournaments alone."""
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
        warn_of_barriers(request)
