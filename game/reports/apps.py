from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReportsConfig(AppConfig):
    name = "game.reports"
    verbose_name = _("Fair play")

    def ready(self) -> None:
        from accounts import defaults
        from game.reports import handling

        defaults.ship(self, "moderators", handling.let_moderators_handle)
