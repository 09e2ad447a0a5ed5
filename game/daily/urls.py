from django.urls import path

from game.daily import views

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/archive/", views.archive, name="daily_archive"),
    path("daily/prepare/", views.prepare, name="prepare_daily"),
    path("daily/<slug:when>/", views.day_page, name="daily_day"),
    path("daily/<slug:when>/<int:number>/", views.deal_page, name="daily_deal"),
    path("daily/<slug:when>/<int:number>/play/", views.play, name="play_daily"),
]
