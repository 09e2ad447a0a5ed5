from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "game.study.puzzles"
    verbose_name = _("Endgame puzzles")
