from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "game.tables"
    verbose_name = _("Live play")

    def ready(self) -> None:
        from game.tables.views.table import note_login

        user_logged_in.connect(note_login)
