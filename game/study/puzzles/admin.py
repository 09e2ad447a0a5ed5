from django.contrib import admin

from accounts.admin.base import ReadOnlyAdmin, player_column
from game.study.puzzles.models import PuzzleAttempt


@admin.register(PuzzleAttempt)
class PuzzleAttemptAdmin(ReadOnlyAdmin[PuzzleAttempt]):
    list_display = fields = ("who", "puzzle", "is_clean", "is_rated", "rating", "solved_on")
    list_display_links = None
    list_filter = ["is_clean"]
    list_select_related = ["player"]
    search_fields = ["player__nickname"]
    who = player_column("player")
