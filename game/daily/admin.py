"""The day's deals. No seed is shown: an operator may be playing."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import ReadOnlyAdmin, SingleRowAdmin
from game.daily.models import DailySettings, Day
from game.hands.careers import day_of

admin.site.register(DailySettings, SingleRowAdmin)


@admin.register(Day)
class DayAdmin(ReadOnlyAdmin[Day]):
    list_display = fields = ("date", "is_closed", "people", "page")
    list_display_links = None
    ordering = ["-date"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Day]:
        on_the_day = Q(deals__attempts__is_on_its_day=True)
        people = Count("deals__attempts__player", distinct=True, filter=on_the_day)
        return Day.objects.filter(date__lte=day_of(timezone.now())).annotate(people=people)

    @admin.display(description=_("players"))
    def people(self, day: Any) -> int:
        return int(day.people)

    @admin.display(description=_("Standings"))
    def page(self, day: Day) -> str:
        url = reverse("daily_day", args=[day])
        return format_html('<a href="{}">{}</a>', url, gettext("See the standings"))
