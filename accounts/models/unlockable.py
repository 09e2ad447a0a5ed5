from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import levels
from accounts.languages import local_name
from accounts.refusals import Refusal


def requirement(level: int) -> str:
    """Word a required level, with the title if one starts there."""
    title = levels.title_of(level)
    if title.level == level:
        text = gettext("Level %(level)d, “%(title)s”")
        return text % {"level": level, "title": title.name}
    return gettext("Level %(level)d") % {"level": level}


def level_choices() -> list[tuple[int, str]]:
    return [(level, requirement(level)) for level in range(1, levels.TOP_LEVEL + 1)]


class Unlockable(models.Model):
    """Something that operators name and that opens at a level or title."""

    name_zh = models.CharField(_("Chinese name"), max_length=40)
    name_en = models.CharField(_("English name"), max_length=40)
    least_level = models.PositiveSmallIntegerField(
        _("level or title needed"), default=1, choices=level_choices
    )
    is_offered = models.BooleanField(_("on offer"), default=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return local_name(self)

    @property
    def requirement(self) -> str:
        return requirement(self.least_level)

    @property
    def reference(self) -> str:
        """What stands for this in a ledger row."""
        return f"{self._meta.model_name}:{self.pk}"

    def demand_level(self, level: int) -> None:
        if level < self.least_level:
            raise Refusal(gettext("Unlocks at %(requirement)s") % {"requirement": self.requirement})
