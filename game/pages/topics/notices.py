"""What the operator has to say to everyone."""

from collections.abc import Hashable, Iterator

from accounts.club.models import SiteSettings
from game.realtime.rounds import Round
from game.realtime.topics import Edition, Part, Reader


def gist(edition: Edition) -> Hashable:
    site = edition.once(SiteSettings.current)
    return site.notice_zh, site.notice_en, site.maintenance_since, site.maintenance_note


def notices(edition: Edition, reader: Reader) -> Iterator[Part]:
    context = {"site": edition.once(SiteSettings.current), "is_news": True}
    yield Part("notices", gist(edition), "club/notices.html", context.copy)


ROUND = Round({"notices": notices}, 1, 1000, rest=3, gist=gist)
