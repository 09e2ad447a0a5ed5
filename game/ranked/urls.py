from django.urls import path

from game.ranked import views

urlpatterns = [
    path("ranked/", views.page, name="ranked"),
    path("ranked/play/", views.play, name="play_ranked"),
]
