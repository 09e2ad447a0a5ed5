"""What a host gives to friends: six digits to read out, and a link."""

import unicodedata
from random import Random
from typing import Any

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from game.private.models import Invitation

DIGITS = 6
_TRIES = 20


def issue(table_id: str, random: Random) -> str:
    """A code stays taken until its table is cleared away, so an old one leads nowhere else."""
    for _try in range(_TRIES):
        code = f"{random.randrange(10**DIGITS):0{DIGITS}}"
        try:
            with transaction.atomic():
                return Invitation.objects.create(code=code, table_id=table_id).code
        except IntegrityError:
            continue
    raise Refusal(_("Too many private tables are open. Please try again later."))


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
