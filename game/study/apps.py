from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StudyConfig(AppConfig):
    name = "game.study"
    label = "practice"  # which names its tables
    verbose_name = _("Lessons and the coach")
