"""What the operator has to say to everyone."""

from collections.abc import Iterator

from accounts.club.models import SiteSettings
from game.news.edition import Edition, Part, Reader


def notices(edition: Edition, reader: Reader) -> Iterator[Part]:
    site = edition.once(SiteSettings.current)
    key = (site.notice_zh, site.notice_en, site.maintenance_since, site.maintenance_note)
    yield Part("notices", key, "club/notices.html", lambda: {"site": site, "is_news": True})
