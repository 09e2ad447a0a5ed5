"""What a chat app shows for a link. A page gives it to base.html as `link_preview`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.templatetags.static import static


class LinkPreview(NamedTuple):
    title: str
    description: str
    url: str
    image: str


def origin(request: Any) -> str:
    """One that other devices can open, if the site has any. Its middleware knows."""
    return str(request.origin_for_friends() or request.build_absolute_uri("/").removesuffix("/"))


def of(request: Any, title: str, facts: Iterable[object]) -> LinkPreview:
    """WeChat takes it from the sender's own page, so put in only what any stranger may know."""
    site = origin(request)
    description = " · ".join(str(fact) for fact in facts if fact)
    return LinkPreview(title, description, site + request.path, site + static("img/app/512.png"))
