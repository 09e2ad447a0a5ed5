"""The admin's pages for tasks and pets."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin.base import EditingAdmin, Row, grouped, render_page
from accounts.models import Pet, Task


class OfferAdmin(EditingAdmin[Row]):
    """Edits rows that, once players have a stake in them, can be withdrawn but not deleted."""

    actions = None

    def why_kept(self, obj: Row) -> StrOrPromise | None:
        raise NotImplementedError

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        is_kept = obj is not None and self.why_kept(obj)
        return not is_kept and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the row: nobody has a stake in what goes with it, such as empty tables."""
        return [str(obj) for obj in objs], {}, set(), []

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Say why a row is kept, where Django would blame the operator's permissions."""
        obj = self.get_object(request, object_id) if self.has_delete_permission(request) else None
        if not (why := obj and self.why_kept(obj)):
            return super().delete_view(request, object_id, extra_context)
        title = _("“%(name)s” cannot be deleted") % {"name": obj}
        response = render_page(
            self, request, "admin/accounts/kept.html", title=title, original=obj, why=why
        )
        response.status_code = 403
        return response


@admin.register(Task)
class TaskAdmin(OfferAdmin[Task]):
    fields = (
        "name_zh",
        "name_en",
        "is_daily",
        "goal",
        "scope",
        "needed",
        "reward",
        "least_level",
        "is_offered",
    )
    list_display = [grouped(Task, name) if name == "reward" else name for name in fields]
    list_display_links = search_fields = ("name_zh", "name_en")
    list_filter = ["is_daily", "goal", "scope", "is_offered"]
    ordering = ["-is_daily", "least_level", "reward"]

    def why_kept(self, obj: Task) -> StrOrPromise | None:
        return _("Players have made progress in this task.") if obj.progress.exists() else None


@admin.register(Pet)
class PetAdmin(OfferAdmin[Pet]):
    fields = ("name_zh", "name_en", "slug", "price", "least_level", "is_offered")
    list_display = [grouped(Pet, name) if name == "price" else name for name in fields]
    list_display_links = ["name_zh", "name_en"]

    def why_kept(self, obj: Pet) -> StrOrPromise | None:
        return _("Players have adopted this pet.") if obj.adoptions.exists() else None
