from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import SingleRowAdmin, operator_of
from accounts.club import members
from accounts.club.admin.members import news_of_admitting
from accounts.club.models import Door, EntryCode, SiteSettings

TEXTS = ("name_zh", "name_en", "notice_zh", "notice_en", "door_note")


class SiteForm(forms.ModelForm[SiteSettings]):
    keeps_registered = forms.BooleanField(
        label=_("Those who are registered now become members"),
        help_text=_("When the site changes to codes or approval. Guests will need to be let in."),
        initial=True,
        required=False,
    )

    class Meta:
        model = SiteSettings
        fields = ["door", *TEXTS]
        widgets = dict.fromkeys(TEXTS[2:], forms.Textarea({"rows": 3, "class": "vLargeTextField"}))
        help_texts = {
            "door": _(
                "Operators may always come. Anyone else who no longer may is sent out at once, and"
                " auto-play finishes their hand."
            )
        }


@admin.register(SiteSettings)
class SiteSettingsAdmin(SingleRowAdmin[SiteSettings]):
    form = SiteForm
    radio_fields = {"door": admin.VERTICAL}

    def get_fieldsets(self, request: HttpRequest, obj: SiteSettings | None = None) -> Any:
        may_close = obj and not obj.is_for_members and self.has_change_permission(request)
        keeping = ["keeps_registered"] if may_close else []
        return [
            (None, {"fields": ["name_zh", "name_en", "notice_zh", "notice_en"]}),
            (None, {"fields": ["door", *keeping, "door_note"]}),
        ]

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        was_for_members = SiteSettings.current().is_for_members
        # Only the form's fields, or it might undo a closing for maintenance.
        edited = {name: getattr(obj, name) for name in SiteForm.Meta.fields}
        SiteSettings.objects.update_or_create(pk=1, defaults=edited)
        if obj.is_for_members and not was_for_members and form.cleaned_data["keeps_registered"]:
            count = members.admit_the_registered(operator_of(request), timezone.now())
            messages.info(request, news_of_admitting(count))
        if obj.door == Door.CODE and not EntryCode.usable(timezone.now()).exists():
            advice = _("Nobody new can come until you make an invitation code.")
            link = format_html('<a href="{}">{}</a>', reverse("admin:club_entrycode_add"), advice)
            messages.warning(request, link)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Word the log's entry with the new values, which Django's own leaves out."""
        site = form.instance
        return "; ".join(
            f"{form[name].label}: {site.get_door_display() if name == 'door' else form[name].data}"
            for name in form.changed_data
            if name in SiteForm.Meta.fields
        )
