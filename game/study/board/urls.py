from django.urls import path

from game.study.board import views
from game.study.board.entry import Role

urlpatterns = [
    path("analysis/", views.page, name="board"),
    path("analysis/cards/", views.cards, name="board_cards"),
    path("analysis/record/", views.from_a_record, name="board_of_record"),
    path("hands/<slug:slug>/board/", views.from_a_hand, name="board_of_hand"),
    path("solver/", views.page, {"role": Role.ENDING}, name="solver"),
]
