from typing import Any

from django.urls import path

from game.arena.connection import PATH
from game.programs import views
from game.programs.consumer import ProgramConsumer

urlpatterns = [
    path("programs/", views.page, name="programs"),
    path("programs/new/", views.make, name="make_program"),
    path("programs/<int:pk>/play/", views.play, name="play_program"),
    path("programs/<int:pk>/seat/<slug:table_id>/", views.seat, name="seat_program"),
    path("programs/<int:pk>/token/", views.renew, name="renew_token"),
    path("programs/<int:pk>/revoke/", views.revoke, name="revoke_token"),
    path("programs/<int:pk>/delete/", views.delete, name="delete_program"),
]

websocket_urlpatterns: list[Any] = [
    path(PATH, ProgramConsumer.as_asgi()),  # type: ignore[arg-type]
]
