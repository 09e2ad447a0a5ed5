from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RankedConfig(AppConfig):
    name = "game.ranked"
    verbose_name = _("Ranked play")
