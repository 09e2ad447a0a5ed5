from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PracticeConfig(AppConfig):
    name = "game.practice"
    verbose_name = _("Lessons and the coach")
