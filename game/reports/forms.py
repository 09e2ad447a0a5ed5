from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from game.reports.evidence import Evidence
from game.reports.models import Report


class ReportForm(forms.Form):
    accused = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Whom"),
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose whom to report.")},
    )
    kind = forms.ChoiceField(
        label=_("What for"),
        widget=forms.RadioSelect,
        choices=Report.Kind.choices,
        error_messages={"required": _("Choose what happened.")},
    )
    note = forms.CharField(
        label=_("Anything to add (optional)"), max_length=Report.LONGEST_NOTE, required=False
    )

    def __init__(self, data: Any, evidence: Evidence) -> None:
        super().__init__(data, auto_id="report-%s")
        fields: Any = self.fields
        self.suspects = Player.objects.filter(pk__in=evidence.suspect_ids).order_by("pk")
        fields["accused"].queryset = self.suspects
        fields["note"].widget.attrs["autocomplete"] = "off"
        if len(evidence.suspect_ids) == 1:
            fields["accused"].widget = forms.HiddenInput()
            self.initial["accused"] = evidence.suspect_ids[0]
        if not evidence.table_id:  # there would be nothing to judge the others by
            fields["kind"].choices = [(Report.Kind.NAME.value, Report.Kind.NAME.label)]
            self.initial["kind"] = Report.Kind.NAME
