from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "game.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts import defaults
        from game.tournaments import default_events

        defaults.ship(self, "events", default_events.install)
