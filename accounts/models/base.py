"""What models share: base classes, and limits for the figures that operators enter."""

from typing import Self

from django.core.validators import MaxValueValidator
from django.db import models

from accounts.models import by_key

# Every such figure needs a limit, since SQLite takes 2⁶³ in any column.
MOST_SMALL = 32_767  # what a small integer column holds on PostgreSQL
SMALL = MaxValueValidator(MOST_SMALL)
MOST_COINS_AT_ONCE = 1_000_000_000
AT_MOST_A_FORTUNE = MaxValueValidator(MOST_COINS_AT_ONCE)


class SingleRow(models.Model):
    """Settings that an operator edits. Until they are first saved, the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> Self:
        return by_key.read(cls, [1]).get(1) or cls()


class Bookkeeping(models.Model):
    """Rows that the admin never shows, and so need no permissions."""

    class Meta:
        abstract = True
        default_permissions = ()
