"""The pages about hands that are over."""

from django.urls import path

from game.profile import profile
from game.replays import views

urlpatterns = [
    path("players/<int:pk>/", profile, name="profile"),
    path("hands/<slug:slug>/", views.replay, name="replay"),
    path("hands/<slug:slug>/record.json", views.record, name="record"),
    path("hands/<slug:slug>/analysis/", views.analysis, name="analysis"),
]
