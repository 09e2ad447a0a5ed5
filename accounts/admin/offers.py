"""What the site offers its players: the economy, tasks and pets."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.admin.base import Row
from accounts.models import Economy, Pet, Task


@admin.register(Economy)
class EconomyAdmin(admin.ModelAdmin[Economy]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_economy_change", Economy.current().pk)


class OfferAdmin(admin.ModelAdmin[Row]):
    """Once players have a stake in a row, it can be taken off offer but not deleted."""

    actions = None
    stakes: str  # the relation that holds them

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        is_used = obj is not None and getattr(obj, self.stakes).exists()
        return not is_used and super().has_delete_permission(request, obj)


@admin.register(Task)
class TaskAdmin(OfferAdmin[Task]):
    stakes = "progress"
    list_display = fields = (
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
    list_display_links = search_fields = ("name_zh", "name_en")
    list_filter = ["is_daily", "goal", "scope", "is_offered"]
    ordering = ["-is_daily", "least_level", "reward"]


@admin.register(Pet)
class PetAdmin(OfferAdmin[Pet]):
    stakes = "adoptions"
    list_display = fields = ("name_zh", "name_en", "slug", "price", "least_level", "is_offered")
    list_display_links = ["name_zh", "name_en"]
