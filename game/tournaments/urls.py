from django.urls import path

from game.tournaments.views import calls, pages

urlpatterns = [
    path("", pages.tournaments, name="tournaments"),
    path("call/", calls.call, name="tournament_call"),
    path("<slug:slug>/", pages.tournament, name="tournament"),
    path("<slug:slug>/panel/", pages.panel, name="tournament_panel"),
    path("<slug:slug>/sign-up/", pages.sign_up, name="tournament_sign_up"),
    path("<slug:slug>/withdraw/", pages.withdraw, name="tournament_withdraw"),
]
