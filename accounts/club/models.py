from datetime import datetime
from zlib import crc32

from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.languages import reads_chinese
from accounts.models import Player, Transfer
from accounts.models.base import SingleRow

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is mistaken for another
CODE_LENGTH = 8
MOST_USES = 1_000_000


class Door(models.TextChoices):
    ANYONE = "anyone", pgettext_lazy("door", "Anyone")
    REGISTERED = "registered", pgettext_lazy("door", "Registered players")
    CODE = "code", pgettext_lazy("door", "By invitation code")
    APPROVAL = "approval", pgettext_lazy("door", "By approval")


class SiteSettings(SingleRow):
    """The site's name, notice, door and maintenance: one row, since every page needs all of it."""

    name_zh = models.CharField(_("the site's name in Chinese"), max_length=24, blank=True)
    name_en = models.CharField(
        _("the site's name in English"),
        max_length=32,
        blank=True,
        help_text=_("If only one name is given, both languages use it."),
    )
    notice_zh = models.CharField(_("notice in Chinese"), max_length=300, blank=True)
    notice_en = models.CharField(
        _("notice in English"),
        max_length=300,
        blank=True,
        help_text=_("Shown at once at the top of every page, to those who may come."),
    )
    door = models.CharField(_("who may come"), max_length=16, choices=Door, default=Door.ANYONE)
    door_note = models.CharField(
        _("words for strangers"),
        max_length=300,
        blank=True,
        help_text=_("Shown at the entrance of a closed site: whom to ask for a code, say."),
    )

    maintenance_since = models.DateTimeField(null=True, editable=False)
    maintenance_note = models.CharField(max_length=100, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("name, notice and who may come")
        default_permissions = ["view", "change"]
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_site")]

    @property
    def name(self) -> str:
        return _local(self.name_zh, self.name_en) or gettext("Dou Dizhu")

    @property
    def has_own_name(self) -> bool:
        return bool(self.name_zh or self.name_en)

    @property
    def notice(self) -> str:
        return _local(self.notice_zh, self.notice_en)

    @property
    def notice_mark(self) -> str:
        """Hash the notice, so that a browser can remember that it has been put away."""
        return f"{crc32(self.notice_zh.encode() + self.notice_en.encode()):x}"

    @property
    def is_closed(self) -> bool:
        return self.door != Door.ANYONE

    @property
    def is_for_members(self) -> bool:
        return self.door in (Door.CODE, Door.APPROVAL)

    @property
    def takes_registrations(self) -> bool:
        """Whether strangers may register. A guest who is a member always may."""
        return self.door != Door.CODE


def _local(chinese: str, english: str) -> str:
    return (chinese or english) if reads_chinese() else (english or chinese)


class Maintenance(SiteSettings):
    """Gives closing for maintenance a page and a permission of its own."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("maintenance")
        default_permissions = ["change"]


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_LETTERS)


class EntryCode(models.Model):
    code = models.CharField(
        _("invitation code"),
        max_length=32,
        unique=True,
        default=new_code,
        help_text=_("Keep this one, or write your own. Case, spaces and dashes do not count."),
    )
    label = models.CharField(_("who it is for"), max_length=60, help_text=_("For your own eyes."))
    most_uses = models.PositiveIntegerField(
        _("how many may use it"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MOST_USES)],
        help_text=_("Empty for any number."),
    )
    expires_at = models.DateTimeField(_("good until"), null=True, blank=True)
    is_withdrawn = models.BooleanField(
        pgettext_lazy("code", "withdrawn"),
        default=False,
        help_text=_("Those who have used it stay members."),
    )
    uses = models.PositiveIntegerField(_("times used"), default=0, editable=False)

    class Meta:
        verbose_name = _("invitation code")
        verbose_name_plural = _("invitation codes")
        default_permissions = ["view", "add", "change"]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def usable(cls, now: datetime) -> "models.QuerySet[EntryCode]":
        return cls.objects.filter(
            Q(most_uses=None) | Q(uses__lt=F("most_uses")),
            Q(expires_at=None) | Q(expires_at__gt=now),
            is_withdrawn=False,
        )


class Membership(models.Model):
    """A player's standing at the door, which counts only while the site is for members."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("membership", "Waiting")
        ADMITTED = "admitted", pgettext_lazy("membership", "Member")
        REFUSED = "refused", pgettext_lazy("membership", "Kept out")

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, verbose_name=_("player")
    )
    status = models.CharField(_("status"), max_length=8, choices=Status, db_index=True)
    introduction = models.CharField(_("introduction"), max_length=200, blank=True)
    code = models.ForeignKey(
        EntryCode, models.PROTECT, null=True, related_name="+", verbose_name=_("invitation code")
    )
    decided_by = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", verbose_name=_("operator")
    )
    changed_at = models.DateTimeField(_("time"))

    class Meta:
        verbose_name = _("member or applicant")
        verbose_name_plural = _("members and applications")
        default_permissions = ["view"]
        permissions = [("decide_membership", gettext_noop("Admit players and keep them out"))]

    def __str__(self) -> str:
        return str(self.player)


class Gift(Transfer):
    """The ledger rows of coins that were given to many at once."""

    class Meta:
        proxy = True
        verbose_name = _("gift of coins")
        verbose_name_plural = _("gifts of coins")
        default_permissions = ["view", "add"]
