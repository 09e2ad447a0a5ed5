from django.urls import path

from game.friends.views import buttons, people

urlpatterns = [
    path("friends/list/", people.friend_list, name="friend_list"),
    path("friends/appear/", people.appear, name="appear"),
    path("players/<int:pk>/add/", people.add_friend, name="add_friend"),
    path("players/<int:pk>/tie/", buttons.change_tie, name="change_tie"),
]
