from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DailyConfig(AppConfig):
    name = "game.daily"
    verbose_name = _("The day's deals")
