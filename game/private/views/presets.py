"""The named rule sets that a private table starts from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.private.views.forms import TableForm, rules_of

_COMMON = {"challenge": False, "four_with_two": True, "loose_wings": True}
_NOT_ABOUT_RULES = ("hands", "rate", "card_counter", "play_s", "auction_s", "other_s")


class Preset(NamedTuple):
    name: StrOrPromise
    options: dict[str, Any]

    def over(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """The form's values: these rules, with the length and the clocks that were chosen."""
        return TableForm.defaults() | self.options | {key: chosen[key] for key in _NOT_ABOUT_RULES}

    def fits(self, chosen: Mapping[str, Any]) -> bool:
        return rules_of(self.over(chosen)) == rules_of(chosen)


PRESETS = {
    "sheet": Preset(pgettext_lazy("preset", "Rule sheet"), {}),
    "common": Preset(pgettext_lazy("preset", "Common rules"), _COMMON),
    "happy": Preset(pgettext_lazy("preset", "Happy"), {"mode": "happy"}),
    "wild": Preset(
        pgettext_lazy("preset", "Wild"), {"mode": "happy", "wild": "rank", "four_with_two": True}
    ),
    "clumped": Preset(
        pgettext_lazy("preset", "No shuffle"),
        _COMMON | {"mode": "happy", "is_clumped": True, "super_double": True},
    ),
}
