from django.urls import path

from game.profile import profile
from game.replays import views as replays
from game.rules_page.views import rules

urlpatterns = [
    path("rules/", rules, name="rules"),
    path("players/<int:pk>/", profile, name="profile"),
    path("hands/<slug:slug>/", replays.replay, name="replay"),
    path("hands/<slug:slug>/record.json", replays.record, name="record"),
    path("hands/<slug:slug>/analysis/", replays.analysis, name="analysis"),
]
