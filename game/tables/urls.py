from typing import Any

from django.urls import path

from game.private.views import tables as friends
from game.tables.runtime.consumer import TableConsumer
from game.tables.views import table, watching

urlpatterns = [
    path("rooms/<slug:slug>/enter/", table.enter_room, name="enter_room"),
    path("tables/<slug:table_id>/", table.table_page, name="table"),
    path("tables/<slug:table_id>/away/", table.away, name="table_away"),
    path("tables/<slug:table_id>/leave/", table.leave, name="leave_table"),
    path("tables/<slug:table_id>/change/", table.change_table, name="change_table"),
    path("tables/<slug:table_id>/join/", friends.invitation, name="invitation"),
    path("tables/<slug:table_id>/qr.svg", friends.qr_code, name="qr_code"),
    path("friends/", friends.make_table, name="friends"),
    path("friends/code/", friends.enter_code, name="enter_code"),
    path("watch/", watching.watch_list, name="watch"),
    path("resume/", table.resume, name="resume"),
    path("locked/", table.locked, name="locked"),
]

websocket_urlpatterns: list[Any] = [
    path("ws/tables/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tables/<slug:table_id>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
]
