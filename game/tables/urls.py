from typing import Any

from django.urls import path

from game.tables.runtime.consumer import TableConsumer
from game.tables.views import table, watching

urlpatterns = [
    path("tables/<slug:table_id>/", table.table_page, name="table"),
    path("tables/<slug:table_id>/away/", table.away, name="table_away"),
    path("tables/<slug:table_id>/leave/", table.leave, name="leave_table"),
    path("resume/", table.resume, name="resume"),
    path("locked/", table.locked, name="locked"),
    path("watch/", watching.watch_list, name="watch"),
]

websocket_urlpatterns: list[Any] = [
    path("ws/tables/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tables/<slug:table_id>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
]
