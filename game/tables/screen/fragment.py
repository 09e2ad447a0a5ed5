from functools import lru_cache
from typing import ClassVar

import msgspec
from django.template.loader import get_template
from django.utils import translation


class Fragment(msgspec.Struct, frozen=True):
    """All that one part of the table shows, so equal fragments render alike.

    Its template has it as `it`, and has one root element, whose id htmx swaps by. A move
    builds and compares some sixty of these, which a Struct does far faster than a dataclass.
    """

    template: ClassVar[str]


@lru_cache(maxsize=4096)
def render(fragment: Fragment, language: str) -> str:
    """The three at a table see mostly the same fragments, and many recur at other tables."""
    with translation.override(language):
        html = get_template(f"table/{fragment.template}.html").render({"it": fragment})
    return " ".join(line.strip() for line in html.splitlines() if line.strip())
