from django.urls import path

from game.pages import account, lobby, profile, seat_cards
from game.pages.rules import page

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.quick_start, name="quick_start"),
    path("tables/<slug:table_id>/obstacle/", lobby.obstacle, name="table_obstacle"),
    path("rules/", page.rules, name="rules"),
    path("players/<int:pk>/", profile.profile, name="profile"),
    path("players/<int:pk>/card/", seat_cards.player_card, name="player_card"),
    path("bots/<slug:level>/<int:number>/card/", seat_cards.bot_card, name="bot_card"),
    path("account/delete/", account.delete, name="delete_account"),
    path("account/statement/", account.coin_statement, name="statement"),
    path("account/reminded/", account.reminded, name="reminded"),
    path("relief/", account.claim_relief, name="relief"),
]
