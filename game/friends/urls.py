from django.urls import path

from game.friends import views

urlpatterns = [
    path("friends/list/", views.friend_list, name="friend_list"),
    path("friends/appear/", views.appear, name="appear"),
    path("players/<int:pk>/add/", views.add_friend, name="add_friend"),
    path("players/<int:pk>/tie/", views.change_tie, name="change_tie"),
]
