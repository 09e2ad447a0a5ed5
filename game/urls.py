from django.urls import include, path

from game.daily import views as daily
from game.hands import pictures, replays
from game.pages import account, lobby, seat_cards
from game.pages.profile import profile
from game.pages.rules.page import rules
from game.ranked import views as ranked
from game.reports import views as reports
from game.study.coach import views

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.quick_start, name="quick_start"),
    path("tables/<slug:table_id>/obstacle/", lobby.obstacle, name="table_obstacle"),
    path("", include("game.tables.urls")),
    path("", include("game.friends.urls")),
    path("tournaments/", include("game.tournaments.urls")),
    path("ranked/", ranked.page, name="ranked"),
    path("ranked/play/", ranked.play, name="play_ranked"),
    path("daily/", daily.day_page, name="daily"),
    path("daily/archive/", daily.archive, name="daily_archive"),
    path("daily/prepare/", daily.prepare, name="prepare_daily"),
    path("daily/<slug:when>/", daily.day_page, name="daily_day"),
    path("daily/<slug:when>/<int:number>/", daily.deal_page, name="daily_deal"),
    path("daily/<slug:when>/<int:number>/play/", daily.play, name="play_daily"),
    path("", include("game.study.urls")),
    path("", include("game.study.puzzles.urls")),
    path("rules/", rules, name="rules"),
    path("players/<int:pk>/", profile, name="profile"),
    path("players/<int:pk>/card/", seat_cards.player_card, name="player_card"),
    path("bots/<slug:level>/<int:number>/card/", seat_cards.bot_card, name="bot_card"),
    path("hands/<slug:slug>/", replays.replay, name="replay"),
    path("hands/<slug:slug>/record.json", replays.record, name="record"),
    path("hands/<slug:slug>/analysis/", replays.analysis, name="analysis"),
    path("hands/<slug:slug>/picture/", pictures.of_hand, name="hand_picture"),
    path("matches/<slug:slug>/picture/", pictures.of_match, name="match_picture"),
    path("hands/<slug:slug>/coach/", views.page, name="coach"),
    path("hands/<slug:slug>/moments/", views.moments, name="moments"),
    path("hands/<slug:slug>/play/", views.play_again, name="play_again"),
    path("account/accuracy/", views.catch_up, name="accuracy"),
    path("account/delete/", account.delete, name="delete_account"),
    path("account/statement/", account.coin_statement, name="statement"),
    path("account/hands.jsonl", account.records, name="own_records"),
    path("account/reminded/", account.reminded, name="reminded"),
    path("account/reports/", reports.own_reports, name="own_reports"),
    path("report/", reports.report, name="report"),
    path("relief/", account.claim_relief, name="relief"),
]
