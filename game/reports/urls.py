from django.urls import path

from game.reports import views

urlpatterns = [
    path("report/", views.report, name="report"),
    path("account/reports/", views.own_reports, name="own_reports"),
]
