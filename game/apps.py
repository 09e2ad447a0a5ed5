from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Rooms and hands")

    def ready(self) -> None:
        from accounts import defaults
        from game import default_rooms

        defaults.ship(self, "rooms", default_rooms.install)
        defaults.ship(self, "house-rule rooms", default_rooms.install_house_rule_rooms)
