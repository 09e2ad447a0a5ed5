from django.urls import path

from leaderboard.views import leaderboard

urlpatterns = [
    path("", leaderboard, name="leaderboard"),
    path("<slug:slug>/", leaderboard, name="leaderboard"),
]
