from functools import lru_cache
from typing import ClassVar

import msgspec
from django.template import Context, Engine
from django.utils import translation


class Fragment(msgspec.Struct, frozen=True):
    """All that one part of the table shows, so equal fragments render alike.

    Its template has it as `it`, and has one root element, whose id htmx swaps by. Every move
    builds and compares many of these, which a Struct does far faster than a dataclass.
    """

    template: ClassVar[str]

    def html(self, language: str) -> str:
        """One that differs at most moves overrides this, and `fill`s in pieces that do recur."""
        return render(self, language)


@lru_cache(maxsize=4096)
def render(fragment: Fragment, language: str) -> str:
    """The three at a table see mostly the same fragments, and many recur at other tables."""
    template = Engine.get_default().get_template(f"table/{fragment.template}.html")
    with translation.override(language):
        html = template.render(Context({"it": fragment}, use_l10n=False))
    return " ".join(filter(None, map(str.strip, html.splitlines())))


def fill(element: str, html: str) -> str:
    """Puts `html` first in the element."""
    return element.replace(">", f">{html}", 1)
