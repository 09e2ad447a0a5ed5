from bisect import bisect_right

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.base import AT_MOST_A_FORTUNE
from accounts.models.player import Player
from accounts.models.unlockable import Unlockable

WINS_FOR_STAGE = (0, 20, 100)


class Pet(Unlockable):
    class Drawing(models.TextChoices):
        CAT = "cat", pgettext_lazy("pet", "Cat")
        CORGI = "corgi", pgettext_lazy("pet", "Corgi")
        PANDA = "panda", pgettext_lazy("pet", "Panda")
        KOI = "koi", pgettext_lazy("pet", "Koi")
        CRANE = "crane", pgettext_lazy("pet", "Crane")
        QILIN = "qilin", pgettext_lazy("pet", "Qilin")

    slug = models.CharField(_("drawing"), max_length=16, choices=Drawing)
    price = models.PositiveIntegerField(_("price in coins"), validators=[AT_MOST_A_FORTUNE])

    class Meta:
        verbose_name = _("pet")
        verbose_name_plural = _("pets")
        ordering = ["least_level", "price", "id"]


class Adoption(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="adoptions")
    pet = models.ForeignKey(Pet, models.PROTECT, related_name="adoptions", verbose_name=_("pet"))
    wins = models.PositiveIntegerField(_("hands won together"), default=0)
    adopted_at = models.DateTimeField(_("adopted"))

    class Meta:
        verbose_name = _("adoption")
        verbose_name_plural = _("adoptions")
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "pet"], name="adopted_once")]

    def __str__(self) -> str:
        return self.pet.name

    @property
    def stage(self) -> int:
        return bisect_right(WINS_FOR_STAGE, self.wins)

    @property
    def wins_for_next_stage(self) -> int | None:
        return WINS_FOR_STAGE[self.stage] if self.stage < len(WINS_FOR_STAGE) else None
