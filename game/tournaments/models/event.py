"""What operators set up. Each running of an event is a Tournament."""

import re
from dataclasses import fields
from functools import cached_property
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.models.base import AT_MOST_A_FORTUNE, SMALL
from accounts.models.unlockable import Unlockable
from game.engine import Rules
from game.tables.options import Paced
from game.tables.state.setup import Pace, Setup
from game.tournaments.core.standings import TABLE_SIZE, Carry, Format, StageTerms
from game.tournaments.terms import Terms

LARGEST_FIELD = 1000
LONGEST_CHECK_IN_MINUTES = 120
FORMATS = {Format.KNOCKOUT.value: _("Knockout"), Format.FIXED.value: _("Fixed deals")}
CARRIES = {
    Carry.WHOLE.value: pgettext_lazy("scores", "Kept whole"),
    Carry.SCALED.value: pgettext_lazy("scores", "Scaled"),
    Carry.RESET.value: pgettext_lazy("scores", "Reset"),
}
_MILLION = 1_000_000


def _between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def validate_prizes(text: str) -> None:
    """Allow spaces only between prizes: "1,000" could be one or two, and so could "1 000"."""
    if not all(re.fullmatch(r"(?![0０]\d)\d{1,12}", word) for word in text.split()):
        raise ValidationError(_("Write whole numbers with spaces between them, as in: 600 300 100"))
    prizes = tuple(map(int, text.split()))
    AT_MOST_A_FORTUNE(max(prizes, default=0))
    if list(prizes) != sorted(prizes, reverse=True):
        raise ValidationError(_("No prize may be larger than the one before it."))


class Event(Unlockable, Paced):
    class Start(models.TextChoices):
        WHEN_FULL = "when_full", _("When full")
        ONCE = "once", _("Once, at a set time")
        DAILY = "daily", _("Daily, at a set time")
        WEEKLY = "weekly", _("Weekly, at a set time")

    class Admission(models.TextChoices):
        ANYONE = "anyone", pgettext_lazy("may enter", "Anyone")
        CODE = "code", pgettext_lazy("may enter", "Whoever has the code")
        MEMBERS = "members", pgettext_lazy("may enter", "Chosen members")

    position = models.PositiveSmallIntegerField(
        _("place in the list"), default=0, validators=[SMALL]
    )
    start = models.CharField(_("starts"), max_length=16, choices=Start, default=Start.WHEN_FULL)
    once_at = models.DateTimeField(_("date and time, if once"), null=True, blank=True)
    daily_at = models.TimeField(_("time, if daily or weekly"), null=True, blank=True)
    weekday = models.PositiveSmallIntegerField(
        _("day, if weekly"), choices=WEEKDAYS, null=True, blank=True
    )
    check_in_minutes = models.PositiveSmallIntegerField(
        _("minutes for check-in"),
        default=0,
        validators=[MaxValueValidator(LONGEST_CHECK_IN_MINUTES)],
        help_text=_(
            "Before a set time. Whoever has not checked in by the start is left out and refunded. "
            "0 means no check-in."
        ),
    )

    # Unlike the terms, these three apply at once, to whoever has yet to sign up.
    admission = models.CharField(
        _("who may enter"), max_length=8, choices=Admission, default=Admission.ANYONE
    )
    code = models.CharField(_("entry code"), max_length=20, blank=True)
    members = models.ManyToManyField(
        Player, blank=True, related_name="chosen_for", verbose_name=_("chosen members")
    )

    least_players = models.PositiveSmallIntegerField(
        _("least players"),
        default=TABLE_SIZE,
        validators=_between(1, LARGEST_FIELD),
        help_text=_("Bots do not count. With fewer at the set time, all fees are refunded."),
    )
    most_players = models.PositiveSmallIntegerField(
        _("most players"), default=12, validators=_between(TABLE_SIZE, LARGEST_FIELD)
    )
    bots_fill = models.BooleanField(_("bots fill the empty seats"), default=False)
    bots_complete_tables = models.BooleanField(
        _("bots complete the last table"),
        default=False,
        help_text=_("One or two join if people would otherwise sit rounds out."),
    )
    bot_wait_s = models.PositiveSmallIntegerField(
        _("seconds before bots fill the field"),
        default=15,
        validators=[MaxValueValidator(3600)],
        help_text=_(
            "For an event that starts when full, counted from when it has its least players."
        ),
    )

    fee = models.PositiveIntegerField(_("entry fee"), default=0, validators=[AT_MOST_A_FORTUNE])
    prizes = models.CharField(
        _("prizes"),
        max_length=2000,
        blank=True,
        validators=[validate_prizes],
        help_text=_("Coins for each place, from the first, as in: 600 300 100"),
    )
    prizes_follow_fees = models.BooleanField(
        _("the prizes follow the fees"),
        default=False,
        help_text=_("At the start they are scaled, so that together they equal the field's fees."),
    )
    experience = models.PositiveSmallIntegerField(
        _("experience for a win"), default=10, validators=[SMALL]
    )

    challenge = models.BooleanField(_("challenge, follow and counter"), default=False)
    reveal = models.BooleanField(_("revealing"), default=False)
    starting_score = models.PositiveIntegerField(
        _("starting score"), default=1000, validators=[MaxValueValidator(_MILLION)]
    )
    break_s = models.PositiveSmallIntegerField(
        _("seconds between rounds"), default=6, validators=[MaxValueValidator(600)]
    )

    class Meta:
        verbose_name = _("event plan")
        verbose_name_plural = _("event plans")
        ordering = ["position", "id"]

    @property
    def needs_code(self) -> bool:
        return self.admission == self.Admission.CODE

    @cached_property
    def member_ids(self) -> frozenset[int]:
        return frozenset(self.members.values_list("pk", flat=True))

    def clean(self) -> None:
        errors = self._timing_errors()
        if self.least_players > self.most_players:
            errors["least_players"] = _("This cannot be more than the most players.")
        elif self.least_players < TABLE_SIZE and not (self.bots_fill or self.bots_complete_tables):
            errors["least_players"] = _("Without bots, it takes three players to fill a table.")
        if len(self.prizes.split()) > self.most_players:
            errors["prizes"] = _("There are more prizes than players.")
        if self.prizes_follow_fees and self.fee * self.most_players > AT_MOST_A_FORTUNE.limit_value:
            errors["fee"] = _("The fees of a full field would be too large a prize.")
        elif self.prizes_follow_fees and not self.fee:
            errors["prizes_follow_fees"] = _("With no entry fee, there would be no prizes.")
        if errors:
            raise ValidationError(errors)

    def _timing_errors(self) -> dict[str, StrOrPromise]:
        needed: dict[str, list[str]] = {
            self.Start.ONCE: ["once_at"],
            self.Start.DAILY: ["daily_at"],
            self.Start.WEEKLY: ["daily_at", "weekday"],
        }
        missing = (name for name in needed.get(self.start, []) if getattr(self, name) is None)
        return dict.fromkeys(missing, _("Say when the event starts."))

    def terms(self) -> Terms:
        setup = Setup(
            name_zh=self.name_zh,
            name_en=self.name_en,
            rules=Rules.of("tournament", challenge=self.challenge, reveal=self.reveal),
            pace=Pace.of(self),
            card_counter=self.card_counter,
            experience=self.experience,
            bot_level=self.bot_level,
        )
        return Terms(
            setup=setup,
            least_players=self.least_players,
            most_players=self.most_players,
            least_level=self.least_level,
            fee=self.fee,
            prizes=tuple(filter(None, map(int, self.prizes.split()))),
            bots_fill=self.bots_fill,
            bot_wait_s=self.bot_wait_s,
            break_s=self.break_s,
            starting_score=self.starting_score,
            stages=tuple(stage.terms() for stage in self.stages.all()),
            check_in_s=0 if self.start == self.Start.WHEN_FULL else self.check_in_minutes * 60,
            bots_complete_tables=self.bots_complete_tables,
            prizes_follow_fees=self.prizes_follow_fees,
        )


class Stage(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    position = models.PositiveSmallIntegerField(
        pgettext_lazy("stage", "order"), default=1, validators=[SMALL]
    )
    format = models.CharField(_("format"), max_length=8, choices=FORMATS, default="fixed")
    rounds = models.PositiveSmallIntegerField(
        _("rounds"),
        default=3,
        validators=_between(1, 100),
        help_text=_("A round is one deal. A knockout may end sooner."),
    )
    survivors = models.PositiveSmallIntegerField(
        _("players who go through"),
        default=TABLE_SIZE,
        validators=_between(1, LARGEST_FIELD),
        help_text=_("A knockout ends when this many remain."),
    )
    base = models.PositiveIntegerField(_("base"), default=100, validators=_between(1, _MILLION))
    base_rise = models.PositiveIntegerField(
        _("rise of the base each round"), default=0, validators=[MaxValueValidator(_MILLION)]
    )
    cut_line = models.IntegerField(
        _("cut line"),
        default=0,
        validators=_between(-_MILLION, _MILLION),
        help_text=_("In a knockout, whoever ends a round below it is out."),
    )
    cut_rise = models.PositiveIntegerField(
        _("rise of the cut line each round"), default=0, validators=[MaxValueValidator(_MILLION)]
    )
    carry = models.CharField(
        _("scores from the stage before"), max_length=8, choices=CARRIES, default="whole"
    )
    carry_percent = models.PositiveSmallIntegerField(
        _("percentage kept, if scaled"), default=50, validators=_between(1, 100)
    )

    class Meta:
        verbose_name = _("stage")
        verbose_name_plural = _("stages")
        default_permissions = ()
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return str(FORMATS.get(self.format, ""))

    def terms(self) -> StageTerms:
        values = {field.name: getattr(self, field.name) for field in fields(StageTerms)}
        return msgspec.convert(values, StageTerms)
