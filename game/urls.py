from django.urls import include, path

urlpatterns = [
    path("", include("game.pages.urls")),
    path("", include("game.tables.urls")),
    path("", include("game.rooms.urls")),
    path("", include("game.private.urls")),
    path("", include("game.ranked.urls")),
    path("", include("game.daily.urls")),
    path("", include("game.hands.urls")),
    path("", include("game.study.urls")),
    path("", include("game.study.board.urls")),
    path("", include("game.study.drills.urls")),
    path("", include("game.study.puzzles.urls")),
    path("", include("game.friends.urls")),
    path("", include("game.reports.urls")),
    path("", include("game.programs.urls")),
    path("tournaments/", include("game.tournaments.urls")),
]
