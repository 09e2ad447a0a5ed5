from django.contrib import admin
from django.urls import include, path

from accounts.club.views import entrance
from ddz_site.advice.views import socket_advice
from ddz_site.menu import compete
from game.programs.urls import websocket_urlpatterns as program_sockets
from game.realtime.player_socket import websocket_urlpatterns as player_sockets
from game.tables.urls import websocket_urlpatterns as table_sockets
from leaderboard.views import leaderboard

urlpatterns = [
    path("", include("game.urls")),
    path("", include("ddz_site.serving.well_known")),
    path("", include("accounts.urls")),
    path("leaderboard/", leaderboard, name="leaderboard"),
    path("leaderboard/<slug:slug>/", leaderboard, name="leaderboard"),
    path("entrance/", entrance, name="entrance"),
    path("compete/", compete, name="compete"),
    path("socket-advice/", socket_advice, name="socket_advice"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/backups/", include("ddz_site.backups.views")),
    path("admin/", admin.site.urls),
]
websocket_urlpatterns = [*table_sockets, *player_sockets, *program_sockets]
