"""Programs in the admin. One is banned, or its rating reset, on its player's page."""

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.admin.base import ReadOnlyAdmin, SingleRowAdmin, player_column, player_link
from game.programs.models import Program, ProgramSettings

admin.site.register(ProgramSettings, SingleRowAdmin)


@admin.register(Program)
class ProgramAdmin(ReadOnlyAdmin[Program]):
    list_display = fields = ("who", "owner", "is_online")
    list_display_links = None
    list_select_related = ["player__owner"]
    ordering = ["-pk"]
    search_fields = ["player__nickname"]
    who = player_column("player", _("program"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Program]:
        online = Program.objects.online(timezone.now()).filter(pk=OuterRef("pk"))
        return super().get_queryset(request).annotate(is_online=Exists(online))

    @admin.display(description=_("owner"))
    def owner(self, program: Program) -> str:
        assert program.player.owner
        return player_link(program.player.owner)

    @admin.display(description=pgettext_lazy("a program", "Online"), boolean=True)
    def is_online(self, program: Program) -> bool:
        return bool(vars(program)["is_online"])
