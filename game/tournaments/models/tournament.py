"""A tournament's progress. Whoever changes any of it first locks the Tournament row."""

from datetime import datetime, timedelta
from functools import lru_cache

import msgspec
from django.db import models
from django.db.models import ExpressionWrapper, F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext_lazy

from accounts.languages import local_name
from accounts.models import Player
from accounts.models.base import Bookkeeping
from game import slugs, wording
from game.hands.models import Hand
from game.tournaments.core.standings import Contestant, StageTerms
from game.tournaments.models.event import Event
from game.tournaments.models.medals import Medals
from game.tournaments.terms import Terms

_decode_terms = lru_cache(maxsize=64)(msgspec.json.Decoder(Terms).decode)


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("tournament", "Signing up")
        RUNNING = "running", pgettext_lazy("tournament", "Under way")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        SHORT = "short", pgettext_lazy("tournament", "Too few players")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    LIVE = (Status.OPEN, Status.RUNNING)
    CALLED_OFF = (Status.SHORT, Status.CANCELLED)

    slug = models.CharField(_("id"), max_length=slugs.LENGTH, unique=True)
    event = models.ForeignKey(
        Event, models.PROTECT, related_name="tournaments", verbose_name=_("event plan")
    )
    stored_terms = models.TextField()
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    scheduled_at = models.DateTimeField(_("set time"), null=True)  # none if it starts when full
    due_at = models.DateTimeField(null=True, db_index=True)  # nothing happens to it before this
    started_at = models.DateTimeField(_("started"), null=True)
    ended_at = models.DateTimeField(_("ended"), null=True)
    field_size = models.PositiveSmallIntegerField(_("field size"), default=0)  # once it has started

    # The round that is being played, or in a break the one that comes next.
    round = models.PositiveSmallIntegerField(_("round"), default=1)
    stage_index = models.PositiveSmallIntegerField(default=0)
    round_index = models.PositiveSmallIntegerField(default=0)  # within its stage
    is_in_break = models.BooleanField(default=True)
    is_paused = models.BooleanField(default=False)  # a round in progress is still played out

    class Meta:
        verbose_name = pgettext_lazy("one running", "tournament")
        verbose_name_plural = pgettext_lazy("one running", "tournaments")
        default_permissions = ["view"]
        permissions = [
            ("cancel_tournament", gettext_noop("Cancel tournaments")),
            ("run_tournament", gettext_noop("Start, pause and check in")),
            ("remove_entrant", gettext_noop("Remove entrants")),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["event"], condition=Q(status="open"), name="one_open_tournament"
            ),
            models.UniqueConstraint(fields=["event", "scheduled_at"], name="one_per_set_time"),
        ]
        indexes = [models.Index(fields=["status", "-ended_at"], name="tournaments_by_status")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @classmethod
    def locked(cls, pk: int) -> "Tournament":
        return cls.objects.select_for_update(no_key=True).get(pk=pk)

    @property
    def terms(self) -> Terms:
        return _decode_terms(self.stored_terms)

    @terms.setter
    def terms(self, terms: Terms) -> None:
        self.stored_terms = msgspec.json.encode(terms).decode()

    @property
    def name(self) -> str:
        return local_name(self.terms.setup)

    @property
    def stage(self) -> StageTerms:
        return self.terms.stages[self.stage_index]

    @property
    def base(self) -> int:
        return self.stage.base_in(self.round_index)

    @property
    def cut_line(self) -> int | None:
        return self.stage.cut_line_in(self.round_index)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_live(self) -> bool:
        return self.status in self.LIVE

    @property
    def is_called_off(self) -> bool:
        return self.status in self.CALLED_OFF

    @property
    def is_held(self) -> bool:
        """Whether its start, or its next round, waits for an operator."""
        return self.is_paused and self.is_in_break

    @property
    def check_in_at(self) -> datetime | None:
        """When check-in opens, if it has one and has yet to start."""
        if not (self.is_open and self.scheduled_at and self.terms.check_in_s):
            return None
        return (self.due_at or self.scheduled_at) - timedelta(seconds=self.terms.check_in_s)

    def is_checking_in(self, now: datetime) -> bool:
        return self.check_in_at is not None and self.check_in_at <= now

    def field(self) -> "models.QuerySet[Entry]":
        """Everyone who has not withdrawn, in order of rank."""
        is_removed = ExpressionWrapper(Q(removed_in__isnull=False), models.BooleanField())
        order = (F("place").asc(nulls_first=True), is_removed, "-score", "pk")
        return self.entries.filter(withdrawal="").order_by(*order)

    def remaining(self) -> "models.QuerySet[Entry]":
        return self.field().filter(place=None)

    def medal_worth(self, place: int | None, removed_in: int | None) -> int:
        """Give what an entry adds to its player's tally of medals."""
        is_placed = self.status == self.Status.FINISHED and not removed_in
        return Medals.worth(place, self.field_size) if is_placed and place else 0


class Entry(models.Model):
    """One sign-up, or with no player, a bot. Ids rise in the order of signing up."""

    class Withdrawal(models.TextChoices):
        OWN = "own", pgettext_lazy("entry", "Withdrew")
        BUSY = "busy", pgettext_lazy("entry", "In another tournament")
        BANNED = "banned", pgettext_lazy("entry", "Banned")
        NO_SHOW = "no_show", pgettext_lazy("entry", "Did not check in")
        REMOVED = "removed", pgettext_lazy("entry", "Removed")
        MAINTENANCE = "downtime", pgettext_lazy("entry", "Refunded for maintenance")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="entries", verbose_name=_("player")
    )
    bot_number = models.PositiveSmallIntegerField(default=0)
    fee = models.PositiveIntegerField(_("entry fee"), default=0)
    withdrawal = models.CharField(_("withdrawal"), max_length=8, choices=Withdrawal, blank=True)
    is_checked_in = models.BooleanField(default=False)
    # After the start: the round that was being played, or came next. A bot then takes the seat.
    removed_in = models.PositiveSmallIntegerField(null=True)

    score = models.BigIntegerField(pgettext_lazy("tournament", "score"), default=0)
    byes = models.PositiveSmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField(_("final place"), null=True)  # once the entrant is out
    prize = models.PositiveIntegerField(_("prize"), default=0)  # paid when the tournament ends

    ready_for = models.PositiveSmallIntegerField(default=0)  # the round that needs no break

    # What carries over from one table to the next.
    is_on_autoplay = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    has_escaped = models.BooleanField(default=False)
    escapes = models.PositiveSmallIntegerField(default=0)  # in a row
    is_late = models.BooleanField(default=False)  # still in a hand that began before the start

    class Meta:
        verbose_name = pgettext_lazy("tournament", "entry")
        verbose_name_plural = pgettext_lazy("tournament", "entries")
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"], condition=Q(withdrawal=""), name="one_entry_each"
            ),
            models.UniqueConstraint(fields=["tournament", "place"], name="one_per_place"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.nickname if self.player else wording.bot_name(self.bot_number)

    @property
    def avatar(self) -> str:
        return self.player.avatar if self.player else wording.bot_avatar(self.bot_number)

    @property
    def profile_id(self) -> int | None:
        return self.player_id if self.player and self.player.is_active else None

    @property
    def has_medal(self) -> bool:
        return bool(self.tournament.medal_worth(self.place, self.removed_in))

    @property
    def is_played_by_a_person(self) -> bool:
        return self.player_id is not None and not self.removed_in

    @property
    def contestant(self) -> Contestant:
        return Contestant(self.pk, self.score, self.byes, bool(self.removed_in))


class Seat(Bookkeeping):
    """Where someone plays one round. The key is what makes a doubled round impossible."""

    entry = models.ForeignKey(Entry, models.PROTECT, db_index=False, related_name="seats")
    round = models.PositiveSmallIntegerField()
    table_id = models.CharField(max_length=slugs.LENGTH)  # no foreign key: tables are cleared away
    seat = models.PositiveSmallIntegerField()
    points = models.BigIntegerField(null=True)  # once they are in the entry's score
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, db_index=False, related_name="+")

    class Meta(Bookkeeping.Meta):
        constraints = [
            models.UniqueConstraint(fields=["entry", "round"], name="one_seat_each_round")
        ]
        indexes = [models.Index(fields=["entry"], condition=Q(points=None), name="unscored_seats")]
