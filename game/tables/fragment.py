"""A part of a table's page, as a value that renders itself."""

from collections.abc import Hashable
from functools import lru_cache
from typing import ClassVar

import msgspec
from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.text import camel_case_to_spaces

from game.hands.venues import VENUES


class Fragment(msgspec.Struct, frozen=True, gc=False):
    """A part of the page that holds all that it shows, so that equal fragments render alike.

    Its template has it as `it`, and has one root element, whose id htmx swaps by. Every move
    builds and compares many of these, which a Struct does far faster than a dataclass. None is
    part of a cycle, so the garbage collector can ignore them.
    """

    folder: ClassVar[str] = "tables"
    template: ClassVar[str]  # unless the class names one, face_up.html is that of FaceUp

    def __init_subclass__(cls) -> None:
        if "template" not in vars(cls):
            cls.template = camel_case_to_spaces(cls.__name__).replace(" ", "_")

    def template_names(self) -> list[str]:
        return [f"{self.folder}/{self.template}.html"]

    def html(self, language: str) -> SafeString:
        """Render it. The few that are new at every move override this, to skip the template."""
        return _render(self, language)


class VenueFragment(Fragment, frozen=True, kw_only=True):
    """A fragment whose template a venue may extend."""

    venue: str = ""
    details: Hashable = None

    def template_names(self) -> list[str]:
        return templates_for(self.venue, self.template) if self.venue else super().template_names()


def templates_for(venue: str, name: str) -> list[str]:
    """Name the venue's own template, and then the one that all tables have."""
    return [f"{VENUES[venue].folder}/table/{name}.html", f"tables/{name}.html"]


@lru_cache(maxsize=1024)  # what recurs does so soon; the rest would only hold megabytes
def _render(fragment: Fragment, language: str) -> SafeString:
    """Render once for all: a table's viewers see mostly the same, and much recurs elsewhere."""
    template = Engine.get_default().select_template(fragment.template_names())
    with translation.override(language):
        html = template.render(Context({"it": fragment}, use_l10n=False))
    return SafeString(" ".join(filter(None, map(str.strip, html.splitlines()))))
