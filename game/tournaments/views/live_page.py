"""A page that polls, and is sent only the parts that have changed.

Replacing a part that has not would lose the focus, and now and then a click.
"""

import re
from collections.abc import Sequence
from hashlib import blake2s
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

_CSRF_FIELD = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')  # differs each time


def is_poll(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers and "shown" in request.GET


def respond(
    request: HttpRequest,
    template: str,
    names: Sequence[str],
    context: dict[str, Any],
    *,
    is_live: bool = True,
) -> HttpResponse:
    """Each name is a template in tournaments/parts. The page places `parts.NAME` and `poll`."""
    parts = {n: render_to_string(f"tournaments/parts/{n}.html", context, request) for n in names}
    digests = {name: _digest(name + html) for name, html in parts.items()}
    poll = render_to_string(
        "tournaments/parts/poll.html",
        {"shown": "-".join(digests.values()), "is_live": is_live},
        request,
    )
    if not is_poll(request):
        placed = {name: _wrap(name, html) for name, html in parts.items()}
        return render(request, template, context | {"parts": placed, "poll": poll})
    shown = request.GET["shown"].split("-")
    changed = [_wrap(name, html) for name, html in parts.items() if digests[name] not in shown]
    return HttpResponse(poll + "".join(changed)) if changed else HttpResponse(status=204)


def _wrap(name: str, html: str) -> SafeString:
    return format_html(
        '<div id="part-{}" class="live-part" hx-swap-oob="true">{}</div>', name, html
    )


def _digest(html: str) -> str:
    return blake2s(_CSRF_FIELD.sub("", html).encode(), digest_size=6).hexdigest()
