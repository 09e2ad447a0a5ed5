"""The admin's field for a whole number. Django's own would take 5.000 for 5."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _

UNITS = {"千": 1000, "万": 10_000, "萬": 10_000}
_PLAIN = re.compile(r"[+-]?\d+(\.0{1,2})?")  # a spreadsheet may add .00
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*(\.0{1,2})?")
_DOTTED = re.compile(r"[+-]?\d+([.。]\d{3})+")
_WITH_A_UNIT = re.compile(rf"([+-]?\d{{1,12}}(?:\.\d{{1,2}})?) ?([{''.join(UNITS)}])")


class AmountField(forms.IntegerField):
    """Reads 5000, ５０００, 5,000, 5 000 and 5千 as the same number."""

    # A browser's own box for numbers drops a comma, or makes it a decimal point, unseen.
    widget = forms.TextInput({"class": "amount", "autocomplete": "off"})
    default_error_messages = {
        "invalid": _("Write a whole number, such as 5000."),
        "dotted": _(
            "A dot could be a decimal point or mark the thousands. Write %(value)s without it."
        ),
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # An iPhone's keypad for numbers has no minus.
        is_unsigned = isinstance(self.min_value, int) and self.min_value >= 0
        return {"inputmode": "numeric"} if is_unsigned else {}

    def to_python(self, value: Any) -> int | None:
        if value in self.empty_values:
            return None
        text = unicodedata.normalize("NFKC", str(value)).strip().replace("\N{MINUS SIGN}", "-")
        if _DOTTED.fullmatch(text):
            raise forms.ValidationError(self.error_messages["dotted"], "dotted", {"value": text})
        if grouped := _GROUPED.fullmatch(text):
            text = text.replace(grouped[1], "")
        elif with_unit := _WITH_A_UNIT.fullmatch(text):
            text = str(Decimal(with_unit[1]) * UNITS[with_unit[2]])
        if text and not _PLAIN.fullmatch(text):
            raise forms.ValidationError(self.error_messages["invalid"], "invalid")
        return super().to_python(text)


# For a ModelAdmin's `formfield_overrides`.
AMOUNTS: dict[Any, Any] = {
    kind: {"form_class": AmountField, "widget": AmountField.widget}
    for kind in (models.IntegerField, models.BigIntegerField)
}
