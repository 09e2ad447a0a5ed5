from django.urls import path

from game.friends.views import buttons, people
from game.private.views import inviting, matches

urlpatterns = [
    path("friends/list/", people.friend_list, name="friend_list"),
    path("friends/appear/", people.appear, name="appear"),
    path("players/<int:pk>/add/", people.add_friend, name="add_friend"),
    path("players/<int:pk>/tie/", buttons.change_tie, name="change_tie"),
    path("players/<int:pk>/invite/", inviting.invite, name="invite_friend"),
    path("tables/<slug:table_id>/answer/", inviting.answer, name="answer_invite"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/<slug:slug>/", matches.match_page, name="match"),
]
