from typing import Self

from django.db import models


class SingleRow(models.Model):
    """Settings that an operator edits. Until they are first saved, the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> Self:
        return cls._default_manager.first() or cls()
