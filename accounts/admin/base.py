"""What the admin's pages share."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin.amounts import AMOUNTS
from accounts.models import FOR_GOOD, Player
from accounts.models.base import SingleRow

Row = TypeVar("Row", bound=Model)
Settings = TypeVar("Settings", bound=SingleRow)


def never(self: Any, request: HttpRequest, obj: Any = None) -> bool:
    """Refuse everyone, superusers too: `has_delete_permission = never`."""
    return False


class ReadOnlyAdmin(admin.ModelAdmin[Row]):
    """Rows that nobody adds, changes or deletes here, not even a superuser."""

    actions = None
    show_facets = admin.ShowFacets.NEVER  # each would count the whole table
    show_full_result_count = False
    has_add_permission = has_change_permission = has_delete_permission = never
    linked_filters: tuple[str, ...] = ()  # fields by which other pages' links narrow the list

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the list's own filters.

        Django allows any column, so `?password__startswith=` or `?seed__startswith=` would spell
        out a secret, one letter at a time.
        """
        own = [getattr(each, "parameter_name", each) for each in self.list_filter]
        is_offered = lookup.partition("__")[0] in (*own, *self.linked_filters)
        return is_offered and super().lookup_allowed(lookup, value, request)


class EditingAdmin(admin.ModelAdmin[Row]):
    formfield_overrides = AMOUNTS


class SingleRowAdmin(EditingAdmin[Settings]):
    has_add_permission = has_delete_permission = never

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Settings:
        row = self.model.current()
        row._state.adding = False  # or, its key having a default, it could only be inserted
        return row

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", 1)


def grouped(model: type[Row], name: str) -> Callable[[Row], str]:
    """Make a column that shows a number with thousands separators."""
    field: Any = model._meta.get_field(name)

    @admin.display(description=field.verbose_name, ordering=name)
    def column(row: Row) -> str:
        return f"{getattr(row, name):,}"

    column.__name__ = name
    return column


def player_column(field: str, heading: StrOrPromise | None = None) -> Any:
    """Make a column that links to the player in this field: `who = player_column("player")`."""

    @admin.display(description=heading or _("player"))
    def column(page: object, row: Model) -> str:
        player = getattr(row, field)
        return player_link(player) if player else gettext("The house")

    return column


def render_page(
    page: admin.ModelAdmin[Any], request: HttpRequest, template: str, **context: Any
) -> HttpResponse:
    """Render a page of our own within the admin's frame. Give it a `title`."""
    frame = page.admin_site.each_context(request) | {"opts": page.opts}
    return render(request, template, frame | context)


def require(page: admin.ModelAdmin[Any], request: HttpRequest, *permissions: str) -> None:
    """Raise PermissionDenied unless the operator may view the page, and has these permissions."""
    if not (page.has_view_permission(request) and request.user.has_perms(permissions)):
        raise PermissionDenied


def when(moment: datetime) -> str:
    if moment == FOR_GOOD:
        return gettext("For good")
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}"


def operator_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)  # the admin lets nobody else in
    return request.user


def is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_superuser


def player_url(player_id: int) -> str:
    return reverse("admin:accounts_player_change", args=[player_id])


def player_link(player: Player) -> SafeString:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', player_url(player.pk), player.nickname)
