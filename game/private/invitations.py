"""What a host gives to friends: six digits to read out, and a link."""

import unicodedata
from typing import Any

from django.urls import reverse

from game.private.models import Invitation

DIGITS = 6


def read(typed: str) -> str | None:
    """Spaces and dashes are left out, and full-width digits are digits."""
    code = "".join(
        character
        for character in unicodedata.normalize("NFKC", typed)
        if not character.isspace() and unicodedata.category(character) not in ("Pd", "Cf")
    )
    return code if len(code) == DIGITS and code.isascii() and code.isdigit() else None


def table_for(code: str) -> str | None:
    open_tables = Invitation.objects.filter(code=code, table__closed_ms=None)
    return open_tables.values_list("table", flat=True).first()


def link_for_friends(request: Any, table_id: str) -> str | None:
    """None if the site has no address that another device can open. Its middleware knows."""
    origin = request.origin_for_friends()
    return f"{origin}{reverse('invitation', args=[table_id])}" if origin else None
