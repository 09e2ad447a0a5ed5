from typing import Any

from django.urls import path

from game.tables import lobby, views, watching
from game.tables.friends import views as friends
from game.tables.live.consumer import TableConsumer

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.quick_start, name="quick_start"),
    path("rooms/head-counts/", lobby.head_counts, name="head_counts"),
    path("rooms/<slug:slug>/enter/", views.enter_room, name="enter_room"),
    path("tables/<slug:table_id>/", views.table_page, name="table"),
    path("tables/<slug:table_id>/leave/", views.leave, name="leave_table"),
    path("tables/<slug:table_id>/change/", views.change_table, name="change_table"),
    path("tables/<slug:table_id>/join/", friends.invitation, name="invitation"),
    path("tables/<slug:table_id>/qr.svg", friends.qr_code, name="qr_code"),
    path("friends/", friends.make_table, name="friends"),
    path("friends/code/", friends.enter_code, name="enter_code"),
    path("watch/", watching.watch_list, name="watch"),
    path("tables/<slug:table_id>/obstacle/", views.obstacle, name="table_obstacle"),
    path("resume/", views.resume, name="resume"),
    path("locked/", views.locked, name="locked"),
]

websocket_urlpatterns: list[Any] = [
    path("ws/tables/<slug:table_id>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
]
