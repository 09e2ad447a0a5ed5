from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import codes
from accounts.admin.base import EditingAdmin
from accounts.club.models import EntryCode, SiteSettings

SHORTEST_CODE = 6


class EntryCodeForm(forms.ModelForm[EntryCode]):
    def clean_code(self) -> str:
        code = codes.plain(self.cleaned_data["code"])
        if len(code) < SHORTEST_CODE or not code.isascii():
            raise ValidationError(_("A code has at least 6 characters, from A to Z and 0 to 9."))
        return code


@admin.register(EntryCode)
class EntryCodeAdmin(EditingAdmin[EntryCode]):
    form = EntryCodeForm
    fields = ["label", "code", "most_uses", "expires_at", "is_withdrawn"]
    list_display = ["label", "code", "uses", "most_uses", "expires_at", "is_usable"]
    ordering = ["-id"]
    search_fields = ["label", "code"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[EntryCode]:
        usable = EntryCode.usable(timezone.now()).filter(pk=OuterRef("pk"))
        return super().get_queryset(request).annotate(is_usable=Exists(usable))

    @admin.display(description=_("can be used"), boolean=True)
    def is_usable(self, code: Any) -> bool:
        return bool(code.is_usable)

    def save_model(self, request: HttpRequest, obj: EntryCode, form: Any, change: bool) -> None:
        obj.save(update_fields=list(form.fields) if change else None)  # it may just have been used

    def response_post_save_add(self, request: HttpRequest, obj: EntryCode) -> Any:
        """To the page that has its link."""
        return HttpResponseRedirect(reverse("admin:club_entrycode_change", args=[obj.pk]))

    def render_change_form(
        self, request: Any, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if (code := options["obj"]) and request.method != "POST":
            origin = request.origin_for_friends() or f"{request.scheme}://{request.get_host()}"
            context["link"] = origin + reverse("entrance", query={"code": code.code})
        context["is_needed"] = SiteSettings.current().is_for_members
        return super().render_change_form(request, context, *args, **options)
