"""What a superuser does with backups from the admin's front page."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts import downloads
from accounts.admin.base import is_superuser, operator_of
from accounts.club.models import SiteSettings
from accounts.models import Player
from ddz_site.backups import kept
from ddz_site.backups.daily import keeper

logger = logging.getLogger(__name__)

CHUNK_BYTES = 256 * 1024


@require_POST
def back_up_now(request: HttpRequest) -> HttpResponse:
    _check_access(request)
    if keeper.back_up(timezone.now(), even_if_taken=True):
        messages.success(request, _("The site is backed up."))
    else:
        messages.error(request, _("The site could not be backed up. See “Backups” below."))
    return redirect("admin:index")


@require_GET
def download(request: HttpRequest) -> HttpResponseBase:
    """Send the latest backup, and log who took it."""
    _check_access(request)
    try:
        latest = kept.dailies(timezone.now())[-1].path
        file = latest.open("rb")
    except (IndexError, FileNotFoundError):
        messages.error(request, _("There is no backup yet."))
        return redirect("admin:index")
    _log(operator_of(request), latest.name)
    response = downloads.streamed(request, _chunks(file), latest.name, "application/octet-stream")
    response["Content-Length"] = os.fstat(file.fileno()).st_size  # so that a browser sees a cut
    return response


def last_download() -> LogEntry | None:
    entries = LogEntry.objects.filter(content_type=_the_site(), object_repr__endswith=".sqlite3")
    return entries.select_related("user").order_by("pk").last()


def _check_access(request: HttpRequest) -> None:
    if not is_superuser(request):  # whoever has a backup can log in as anybody
        raise PermissionDenied
    if connection.vendor != "sqlite":
        raise Http404


def _log(operator: Player, name: str) -> None:
    logger.warning("player %d downloads the backup %s", operator.pk, name)
    with suppress(OperationalError):  # a failing disk is when the backup is needed most
        LogEntry.objects.create(
            user=operator,
            content_type=_the_site(),
            object_id="1",
            object_repr=name,
            action_flag=CHANGE,
            change_message=_("Downloaded the backup %(file)s") % {"file": name},
        )


def _the_site() -> ContentType:
    return ContentType.objects.get_for_model(SiteSettings)


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


urlpatterns = [
    path("now/", admin.site.admin_view(back_up_now), name="back_up_now"),
    path("download/", admin.site.admin_view(download), name="download_backup"),
]
