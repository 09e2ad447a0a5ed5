"""What the operator has to say to everyone."""

from collections.abc import Collection, Hashable, Iterator

from accounts.club import maintenance
from accounts.club.models import SiteSettings
from accounts.models import Player
from game.realtime.topics import Edition, Part, Reader
from game.tables.play import downtime


def gist(edition: Edition) -> Hashable:
    site = edition.once(SiteSettings.current)
    return site.notice_zh, site.notice_en, site.maintenance_since, site.maintenance_note


def notices(edition: Edition, reader: Reader) -> Iterator[Part]:
    context = {"site": edition.once(SiteSettings.current), "is_news": True}
    yield Part("notices", gist(edition), "club/notices.html", context.copy)


def winding_down(edition: Edition, reader: Reader) -> Iterator[Part]:
    """For the admin's page of maintenance."""
    if reader.player_id in edition.for_each(_operators):
        is_on, left = edition.once(maintenance.is_on), edition.once(downtime.outstanding)
        context = {"is_on": is_on, "left": left}
        yield Part("maintenance", (is_on, left), "admin/club/winding_down.html", context.copy)


def _operators(ids: Collection[int]) -> set[int]:
    return set(Player.objects.filter(pk__in=ids, is_staff=True).values_list("pk", flat=True))
