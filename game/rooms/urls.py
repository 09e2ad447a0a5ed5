from django.urls import path

from game.rooms import views

urlpatterns = [
    path("rooms/<slug:slug>/enter/", views.enter_room, name="enter_room"),
    path("tables/<slug:table_id>/change/", views.change_table, name="change_table"),
]
