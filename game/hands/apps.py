from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class HandsConfig(AppConfig):
    name = "game.hands"
    label = "game"  # which names the tables and the permissions of hands and rooms
    verbose_name = _("Rooms and hands")
