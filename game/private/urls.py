from django.urls import path

from game.private.views import friend_invites, joining, past_matches, tables

urlpatterns = [
    path("friends/", tables.make_table, name="make_table"),
    path("friends/code/", tables.enter_code, name="enter_code"),
    path("tables/<slug:table_id>/join/", joining.invitation, name="invitation"),
    path("players/<int:pk>/invite/", friend_invites.invite, name="invite_friend"),
    path("tables/<slug:table_id>/answer/", friend_invites.answer, name="answer_invite"),
    path("matches/", past_matches.match_list, name="matches"),
    path("matches/<slug:slug>/", past_matches.match_page, name="match"),
    path("matches/<slug:slug>/picture/", past_matches.match_picture, name="match_picture"),
]
