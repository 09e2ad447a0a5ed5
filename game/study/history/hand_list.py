"""A page of a player's hands, which costs the same however many there are."""

from typing import Any, NamedTuple

from django import forms
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.coins import ledger
from game.hands import venues
from game.hands.models import HandSeat
from game.study.models import Star

MOST_SEARCHED = 2000  # for one page: no index knows a hand's role, result or kind of table
_NOT_SHOWN = [f"hand__{name}" for name in ("rules", "deal", "seat_labels", "randomness")]


def _kinds_of_table() -> list[tuple[str, Any]]:
    kinds = [(slug, venues.VENUES[slug].label) for slug in venues.where(seats_people=True)]
    return [("", pgettext_lazy("filter", "Any table")), *kinds]


class Filters(forms.Form):
    """What the address asks for. A value that is not understood filters nothing."""

    role = forms.ChoiceField(
        label=pgettext_lazy("filter", "Role"),
        required=False,
        choices=[
            ("", pgettext_lazy("filter", "Any role")),
            ("landlord", _("Landlord")),
            ("farmer", _("Farmer")),
        ],
    )
    result = forms.ChoiceField(
        label=pgettext_lazy("filter", "Result"),
        required=False,
        choices=[
            ("", pgettext_lazy("filter", "Any result")),
            ("won", pgettext_lazy("result", "Won")),
            ("lost", pgettext_lazy("result", "Lost")),
        ],
    )
    table = forms.ChoiceField(
        label=pgettext_lazy("filter", "Kind of table"), required=False, choices=_kinds_of_table
    )
    mistake = forms.BooleanField(label=pgettext_lazy("filter", "With a mistake"), required=False)
    starred = forms.BooleanField(label=pgettext_lazy("filter", "Starred"), required=False)
    before = forms.IntegerField(required=False, min_value=1, max_value=2**62)  # a hand's id

    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class Page(NamedTuple):
    seats: list[HandSeat]
    next_before: int | None  # where to look on from, if there may be more


def page_of(player_id: int, chosen: dict[str, Any], *, is_own: bool, size: int) -> Page:
    """Find the latest hands that fit. Others may choose nothing but where the page begins."""
    seats = HandSeat.objects.filter(player=player_id).order_by("-hand")
    if "before" in chosen:
        seats = seats.filter(hand__lt=chosen["before"])
    beyond = 0
    if is_own and "starred" in chosen:
        seats = seats.filter(hand__in=Star.objects.filter(player=player_id).values("seat__hand"))
    elif not is_own or _conditions(chosen):
        beyond = seats.values_list("hand", flat=True)[MOST_SEARCHED:].first() or 0
    seats = seats.filter(hand__gt=beyond, has_won__isnull=False)
    if is_own:
        seats = seats.filter(**_conditions(chosen)).annotate(
            mistake_count=F("review__mistake_count"), star_id=F("star")
        )
    else:  # a hand's link opens its replay
        seats = seats.exclude(hand__venue__in=venues.where(is_public=False))
    found = list(seats.select_related("hand__room").defer(*_NOT_SHOWN)[: size + 1])
    if len(found) > size:
        return Page(found[:size], found[size - 1].hand_id)
    return Page(found, beyond + 1 if beyond else None)


def _conditions(chosen: dict[str, Any]) -> dict[str, object]:
    conditions = {
        "role": ("is_landlord", chosen.get("role") == "landlord"),
        "result": ("has_won", chosen.get("result") == "won"),
        "table": ("hand__venue", chosen.get("table")),
        "mistake": ("review__mistake_count__gt", 0),
    }
    return dict(condition for name, condition in conditions.items() if name in chosen)


@transaction.atomic
def set_star(seat: HandSeat, *, is_on: bool) -> None:
    """Star a player's hand, or take the star off. Raises Refusal if the account is deleted."""
    assert seat.player_id
    player = ledger.lock_open_account(seat.player_id)
    if is_on:
        Star.objects.get_or_create(seat=seat, player=player)
    else:
        Star.objects.filter(seat=seat).delete()
