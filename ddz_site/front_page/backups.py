"""The panel that says whether the site has a good backup."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ddz_site.backups import kept, views
from ddz_site.backups.daily import keeper
from ddz_site.front_page.health import Sign

STALE_AFTER = timedelta(hours=26)  # a day can have 25


def panel(now: datetime) -> dict[str, Any]:
    if connection.vendor != "sqlite":
        return {"is_the_hosts_job": True}
    latest = next(reversed(kept.dailies(now)), None)
    shown = {
        "signs": list(_signs(latest, now)),
        "folder": kept.folder(),
        "download": views.last_download(),
    }
    if latest:
        with suppress(FileNotFoundError):  # a newer one has just replaced it
            shown |= {"size": latest.path.stat().st_size, "latest": latest}
    return shown


def _signs(latest: kept.Backup | None, now: datetime) -> Iterator[Sign]:
    if latest is None:
        yield Sign(False, _("There is no backup yet."))
    elif (age := now - latest.taken_at) < timedelta(minutes=1):
        yield Sign(True, _("The last good backup was taken just now."))
    elif age < STALE_AFTER:
        time = timesince(latest.taken_at, now, depth=1)
        yield Sign(True, _("The last good backup was taken %(time)s ago.") % {"time": time})
    else:
        text = ngettext(
            "The last good backup is over %(count)d day old. There should be one every day.",
            "The last good backup is over %(count)d days old. There should be one every day.",
            age.days,
        )
        yield Sign(False, text % {"count": age.days})
    if failure := keeper.failure(now):
        if isinstance(failure.fault, kept.NoRoom):
            yield Sign(False, _("The disk is too full for another backup. Free some space."))
        else:
            yield Sign(False, _("The backup failed: %(reason)s") % {"reason": failure.fault})
