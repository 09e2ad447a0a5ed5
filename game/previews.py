"""What a chat app shows for a link. A page gives it to base.html as `link_preview`."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest
from django.templatetags.static import static

from accounts import links


class LinkPreview(NamedTuple):
    title: str
    description: str
    url: str
    image: str


def of(request: HttpRequest, title: str, facts: Iterable[object]) -> LinkPreview:
    """Describe a link. WeChat reads the sender's own page, so give only what anyone may know."""
    description = " · ".join(str(fact) for fact in facts if fact)
    image = links.to_pass_on(request, static("img/app/512.png"))
    return LinkPreview(title, description, links.to_pass_on(request, request.path), image)
