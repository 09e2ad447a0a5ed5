"""Groups of operators. Whoever edits one can grant himself anything, so only superusers may."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import is_superuser

_VERBS = {"view": _("view"), "add": _("add"), "change": _("edit"), "delete": _("remove")}
_DJANGOS_OWN = ("admin", "auth", "contenttypes", "sessions")


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        """Django stores these names in English."""
        verb, _separator, model = obj.codename.partition("_")
        is_standard = model == obj.content_type.model and verb in _VERBS
        deed = _VERBS[verb] if is_standard else gettext(obj.name)
        return f"{capfirst(obj.content_type.name)} · {deed}"


class GroupForm(forms.ModelForm[Group]):
    permissions = PermissionsField(
        Permission.objects.exclude(content_type__app_label__in=_DJANGOS_OWN).select_related(),
        label=_("Members may"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    form = GroupForm

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_superuser(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
