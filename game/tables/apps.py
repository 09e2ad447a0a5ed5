from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "game.tables"
    verbose_name = _("Live play")

    def ready(self) -> None:
        from accounts import hooks
        from game.audit import checks
        from game.tables import audit
        from game.tables.seating import claims
        from game.views import lobby

        checks.append(audit.findings)
        hooks.closing_vetoes.append(claims.closing_veto)
        user_logged_in.connect(lobby.note_login)
