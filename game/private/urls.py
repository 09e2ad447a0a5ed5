from django.urls import path

from game.private.views import inviting, matches, picture, tables

urlpatterns = [
    path("friends/", tables.make_table, name="make_table"),
    path("friends/code/", tables.enter_code, name="enter_code"),
    path("tables/<slug:table_id>/join/", tables.invitation, name="invitation"),
    path("tables/<slug:table_id>/qr.svg", tables.qr_code, name="qr_code"),
    path("players/<int:pk>/invite/", inviting.invite, name="invite_friend"),
    path("tables/<slug:table_id>/answer/", inviting.answer, name="answer_invite"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/<slug:slug>/", matches.match_page, name="match"),
    path("matches/<slug:slug>/picture/", picture.of_match, name="match_picture"),
]
