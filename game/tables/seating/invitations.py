"""The six digits that a host reads out to friends."""

import unicodedata
from random import Random

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from game.tables.models import Invitation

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
