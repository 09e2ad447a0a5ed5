from django.urls import path

from game.views import replays as replays
from game.views.profile import profile
from game.views.rules.page import rules

urlpatterns = [
    path("rules/", rules, name="rules"),
    path("players/<int:pk>/", profile, name="profile"),
    path("hands/<slug:slug>/", replays.replay, name="replay"),
    path("hands/<slug:slug>/record.json", replays.record, name="record"),
    path("hands/<slug:slug>/analysis/", replays.analysis, name="analysis"),
]
