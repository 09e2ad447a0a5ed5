"""Groups of operators. An editor of groups could take any permission, so only superusers may."""

from typing import Any, cast

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import is_superuser

_VERBS = {"view": _("view"), "add": _("add"), "change": _("edit"), "delete": _("remove")}


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        """Name the permission in the reader's language. Django stores only English."""
        verb, _separator, model = obj.codename.partition("_")
        is_standard = model == obj.content_type.model and verb in _VERBS
        deed = _VERBS[verb] if is_standard else gettext(obj.name)
        return f"{capfirst(obj.content_type.name)} · {deed}"


class GroupForm(forms.ModelForm[Group]):
    permissions = PermissionsField(
        Permission.objects.none(),
        label=_("Members may"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        """Offer only what has an effect: the permissions of the admin's other pages."""
        super().__init__(*args, **options)
        models = [m for m in apps.get_models() if admin.site.is_registered(m) and m is not Group]
        kinds = ContentType.objects.get_for_models(*models, for_concrete_models=False).values()
        field = cast(PermissionsField, self.fields["permissions"])
        field.queryset = Permission.objects.filter(content_type__in=kinds).select_related()


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    form = GroupForm

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_superuser(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
