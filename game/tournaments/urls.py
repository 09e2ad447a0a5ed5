from django.urls import path

from game.tournaments.views import pages, projector

urlpatterns = [
    path("", pages.tournaments, name="tournaments"),
    path("<slug:slug>/", pages.tournament, name="tournament"),
    path("<slug:slug>/table/", pages.waiting_table, name="tournament_table"),
    path("<slug:slug>/ready/<int:number>/", pages.get_ready, name="tournament_ready"),
    path("<slug:slug>/sign-up/", pages.sign_up, name="tournament_sign_up"),
    path("<slug:slug>/check-in/", pages.check_in, name="tournament_check_in"),
    path("<slug:slug>/projector/", projector.projector, name="tournament_projector"),
    path("<slug:slug>/withdraw/", pages.withdraw, name="tournament_withdraw"),
]
