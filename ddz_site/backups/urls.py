from django.contrib import admin
from django.urls import path

from ddz_site.backups import views

urlpatterns = [
    path("now/", admin.site.admin_view(views.back_up_now), name="back_up_now"),
    path("download/", admin.site.admin_view(views.download), name="download_backup"),
]
