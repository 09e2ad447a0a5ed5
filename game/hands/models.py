from contextlib import suppress

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.models.base import Bookkeeping
from game import engine, slugs, wording
from game.records.record import Proof


class Hand(models.Model):
    """One deal. Its seed and cards are secret while it runs."""

    class Status(models.TextChoices):
        RUNNING = "running", pgettext_lazy("hand", "Running")
        FINISHED = "finished", pgettext_lazy("hand", "Finished")
        REDEAL = "redeal", pgettext_lazy("hand", "All passed")
        VOID = "void", pgettext_lazy("hand", "Void")

    slug = models.CharField(_("id"), max_length=slugs.LENGTH, unique=True)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.RUNNING)
    venue = models.CharField(_("played at"), max_length=8)  # the slug of a venue
    room = models.ForeignKey(
        "game.Room", models.PROTECT, null=True, db_index=False, verbose_name=_("room")
    )
    # No foreign key: hands outlive their tables.
    table_id = models.CharField(_("table"), max_length=slugs.LENGTH, db_index=True)
    started_at = models.DateTimeField(_("started"))
    ended_at = models.DateTimeField(_("ended"), null=True)

    rules = models.JSONField(_("rules"))
    purses = models.JSONField(null=True)
    deal = models.JSONField()
    seed = models.CharField(max_length=64)
    seat_labels = models.JSONField()
    randomness = models.JSONField()

    class Meta:
        verbose_name = pgettext_lazy("one deal", "hand")
        verbose_name_plural = pgettext_lazy("one deal", "hands")
        indexes = [
            # Nearly all are finished. If those were in it, SQLite would prefer it to better ones.
            models.Index(
                fields=["status", "id"],
                condition=Q(status="running") | Q(status="redeal") | Q(status="void"),
                name="hands_by_status",
            )
        ]

    def __str__(self) -> str:
        return self.slug

    @property
    def is_for_coins(self) -> bool:
        return self.purses is not None

    def opening_state(self) -> engine.State:
        deal = self.deal | {
            "hands": tuple(map(tuple, self.deal["hands"])),
            "bottom": tuple(self.deal["bottom"]),
        }
        return engine.start(engine.Rules.of(**self.rules), engine.Deal(**deal), self.purses)

    def actions(self) -> list[engine.Action]:
        rows = HandAction.objects.filter(hand=self).order_by("number")
        return [engine.Action.from_dict(entry) for entry in rows.values_list("entry", flat=True)]

    def states(self) -> list[engine.State]:
        """Return the state at the deal, and after each action."""
        states = [self.opening_state()]
        # A hand may have been voided because it could not go on; it is shown as far as it went.
        with suppress(engine.IllegalAction):
            for action in self.actions():
                states.append(engine.apply(states[-1], action))
        return states

    def proof(self) -> Proof:
        return Proof(self.seed, tuple(self.seat_labels), tuple(self.randomness))


class HandAction(models.Model):
    """One move of a hand. The key stops two processes from both making move `number`."""

    pk = models.CompositePrimaryKey("hand", "number")
    hand = models.ForeignKey(Hand, models.PROTECT, db_index=False, related_name="+")
    number = models.PositiveSmallIntegerField()
    entry = models.JSONField()  # as in a record
    at_ms = models.BigIntegerField()

    def __str__(self) -> str:
        return f"action {self.number} of hand {self.hand_id}"


class HandSeat(models.Model):
    """Who sat where, and once the hand is finished, with what result. A bot has no player."""

    hand = models.ForeignKey(Hand, models.PROTECT, db_index=False, related_name="seats")
    seat = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        db_index=False,
        related_name="hand_seats",
        verbose_name=_("player"),
    )
    bot_level = models.CharField(_("bot level"), max_length=8, blank=True)
    bot_number = models.PositiveSmallIntegerField(default=0)

    is_landlord = models.BooleanField(_("landlord"), default=False)
    has_won = models.BooleanField(_("won"), null=True)
    delta = models.BigIntegerField(_("coins or points"), default=0)
    multiplier = models.BigIntegerField(_("multiplier"), default=0)
    experience = models.PositiveIntegerField(_("experience"), default=0)
    # Set if people opposed each other, and one was a newcomer: see newcomers.py.
    newcomer_stake = models.BigIntegerField(null=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_per_seat")]
        indexes = [models.Index(fields=["player", "hand"], name="hands_by_player")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.nickname if self.player else wording.bot_name(self.bot_number)

    @property
    def avatar(self) -> str:
        return self.player.avatar if self.player else wording.bot_avatar(self.bot_number)


COUNTED_WINS = models.F("wins") - models.F("uncounted_wins")


class Career(Bookkeeping):
    """A player's figures, from the first finished hand on. One row, so a settlement is cheap."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="career")

    hands = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # As the board shows it, so that two players who see the same figure share a rank.
    win_permille = models.PositiveSmallIntegerField(default=0)
    # Rule set, then "landlord" or "farmer", then [hands, wins].
    results = models.JSONField(default=dict)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    best_multiplier = models.BigIntegerField(default=0)  # of a hand that was won

    # Net, from hands: in all, and as the boards count the latest day and week with any.
    coins_won = models.BigIntegerField(default=0)
    day = models.DateField(null=True)
    day_coins = models.BigIntegerField(default=0)
    week = models.DateField(null=True)  # its Monday
    week_coins = models.BigIntegerField(default=0)

    # What the boards leave out, and the spell that is being judged: see newcomers.py.
    uncounted_hands = models.PositiveIntegerField(default=0)
    uncounted_wins = models.PositiveIntegerField(default=0)
    uncounted_coins = models.BigIntegerField(default=0)
    uncounted_experience = models.BigIntegerField(default=0)
    spell = models.JSONField(default=dict)

    class Meta(Bookkeeping.Meta):
        indexes = [
            # With the columns of its figure, a database can answer from the index alone.
            models.Index(
                COUNTED_WINS.desc(), "player", "wins", "uncounted_wins", name="careers_by_wins"
            ),
            models.Index(
                fields=["-win_permille", "player", "hands", "uncounted_hands"],
                name="careers_by_win_rate",
            ),
            models.Index(fields=["day", "-day_coins", "player"], name="careers_by_day"),
            models.Index(fields=["week", "-week_coins", "player"], name="careers_by_week"),
        ]

    @property
    def overall_permille(self) -> int:
        """The win rate of all hands, those that the boards leave out too."""
        return permille(self.wins, self.hands)


def permille(wins: int, hands: int) -> int:
    """Return a win rate, rounded down so that only the unbeaten have 100%."""
    return 1000 * wins // hands if hands else 0
