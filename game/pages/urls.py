from django.urls import path

from game.pages import account, bots, home, lobby, profile
from game.pages.rules import page

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("rooms/<slug:slug>/", lobby.hall, name="hall"),
    path("play/", lobby.quick_start, name="quick_start"),
    path("play/bots/", bots.play, name="play_bots"),
    path("tables/<slug:table_id>/obstacle/", lobby.obstacle, name="table_obstacle"),
    path("rules/", page.rules, name="rules"),
    path("players/<int:pk>/", profile.profile, name="profile"),
    path("players/<int:pk>/card/", profile.player_card, name="player_card"),
    path("bots/<slug:level>/<int:number>/card/", profile.bot_card, name="bot_card"),
    path("account/delete/", account.delete, name="delete_account"),
    path("account/statement/", account.coin_statement, name="statement"),
    path("account/reminded/", home.reminded, name="reminded"),
    path("relief/", account.claim_relief, name="relief"),
]
