from django.urls import path

from game.tournaments import calls, views

urlpatterns = [
    path("", views.tournaments, name="tournaments"),
    path("call/", calls.call, name="tournament_call"),
    path("<slug:slug>/", views.tournament, name="tournament"),
    path("<slug:slug>/panel/", views.panel, name="tournament_panel"),
    path("<slug:slug>/sign-up/", views.sign_up, name="tournament_sign_up"),
    path("<slug:slug>/withdraw/", views.withdraw, name="tournament_withdraw"),
]
