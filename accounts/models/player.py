import hashlib
import secrets
from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext_lazy

from accounts import levels, nicknames

FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)  # the end of a ban or mute that has none


class Avatar(models.TextChoices):
    RAT = "rat", pgettext_lazy("zodiac", "Rat")
    OX = "ox", pgettext_lazy("zodiac", "Ox")
    TIGER = "tiger", pgettext_lazy("zodiac", "Tiger")
    RABBIT = "rabbit", pgettext_lazy("zodiac", "Rabbit")
    DRAGON = "dragon", pgettext_lazy("zodiac", "Dragon")
    SNAKE = "snake", pgettext_lazy("zodiac", "Snake")
    HORSE = "horse", pgettext_lazy("zodiac", "Horse")
    GOAT = "goat", pgettext_lazy("zodiac", "Goat")
    MONKEY = "monkey", pgettext_lazy("zodiac", "Monkey")
    ROOSTER = "rooster", pgettext_lazy("zodiac", "Rooster")
    DOG = "dog", pgettext_lazy("zodiac", "Dog")
    PIG = "pig", pgettext_lazy("zodiac", "Pig")

    @classmethod
    def random(cls) -> str:
        return secrets.choice(cls.values)


class Voice(models.TextChoices):
    WOMAN = "woman", _("A woman's voice")
    MAN = "man", _("A man's voice")


def counted(figure: str) -> models.Expression:
    """Give a player's "coins" or "experience" as the boards count them."""
    return models.F(figure) - models.F(f"uncounted_{figure}")


class PlayerManager(BaseUserManager["Player"]):
    def named(self, nickname: str) -> "models.QuerySet[Player]":
        """Find the player with this nickname, in whatever case or width it is typed."""
        return self.filter(nickname_key=nicknames.key_of(nickname))

    def programs(self) -> "models.QuerySet[Player]":
        return self.filter(owner__isnull=False)

    def people(self) -> "models.QuerySet[Player]":
        return self.filter(owner=None)

    def off_the_boards(self, now: datetime) -> "models.QuerySet[Player]":
        """Find the few whom no board may list: the banned, and those an operator has taken off."""
        # A union, since SQLite answers an OR by reading every player.
        banned = self.filter(banned_until__gt=now).values("pk")
        return self.filter(pk__in=banned.union(self.filter(is_off_the_boards=True).values("pk")))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, nickname: str, password: str | None = None) -> "Player":
        """Create an operator. The `createsuperuser` command adds the starting coins."""
        player = self.model(avatar=Avatar.random(), is_staff=True, is_superuser=True)
        player.set_nickname(nickname)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    nickname = models.CharField(
        _("nickname"), max_length=nicknames.MOST_UNITS, unique=True, validators=[nicknames.validate]
    )
    nickname_key = models.CharField(max_length=nicknames.MOST_UNITS, unique=True, editable=False)
    must_hear_of_rename = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    was_told_to_register = models.BooleanField(default=False, db_default=False, editable=False)
    is_staff = models.BooleanField(_("may enter the admin"), default=False)
    # Set for a program, which sits at tables as a player does, but cannot log in or own anything.
    owner = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, db_index=False, related_name="programs"
    )
    avatar = models.CharField(_("avatar"), max_length=16, choices=Avatar, default=Avatar.TIGER)
    voice = models.CharField(_("voice"), max_length=8, choices=Voice, default=Voice.WOMAN)
    companion = models.ForeignKey(
        "accounts.Adoption",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("chosen pet"),
    )

    coins = models.BigIntegerField(_("coins"), default=0, editable=False)
    coins_held = models.BooleanField(_("coins held for a hand"), default=False, editable=False)
    experience = models.PositiveBigIntegerField(_("experience"), default=0, editable=False)
    # A hand that counts, and so puts the player on the boards of level and wealth.
    has_played = models.BooleanField(default=False, editable=False)
    # Won from newcomers, and left out of those boards. Copies of the career's, for their indexes.
    uncounted_coins = models.BigIntegerField(default=0, editable=False)
    uncounted_experience = models.BigIntegerField(default=0, editable=False)

    banned_until = models.DateTimeField(_("banned until"), null=True, blank=True)
    ban_reason = models.CharField(_("reason for the ban"), max_length=200, blank=True)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    mute_reason = models.CharField(_("reason for the mute"), max_length=200, blank=True)
    is_off_the_boards = models.BooleanField(default=False, db_default=False, editable=False)

    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    last_seen_at = models.DateTimeField(_("last seen"), default=timezone.now)
    deleted_at = models.DateTimeField(_("deleted"), null=True, blank=True)
    # Each server process polls this, and checks again the open sockets of those it finds.
    access_changed_at = models.DateTimeField(null=True, editable=False, db_index=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "nickname"
    _CHANGED_UNDER_LOCK = frozenset(
        {
            "coins",
            "coins_held",
            "experience",
            "has_played",
            "uncounted_coins",
            "uncounted_experience",
        }
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        default_permissions = ["view"]
        permissions = [
            ("ban_player", gettext_noop("Ban players")),
            ("mute_player", gettext_noop("Mute players")),
            ("rename_player", gettext_noop("Rename players")),
            ("reset_password", gettext_noop("Reset passwords")),
            ("make_login_link", gettext_noop("Make login links")),
            ("adjust_player", gettext_noop("Adjust coins and experience")),
        ]
        constraints = [
            models.CheckConstraint(condition=models.Q(coins__gte=0), name="coins_not_negative"),
            models.CheckConstraint(condition=~models.Q(nickname_key=""), name="nickname_has_key"),
            models.CheckConstraint(
                condition=models.Q(owner=None)
                | models.Q(coins=0, experience=0, is_staff=False, is_superuser=False),
                name="programs_have_nothing",
            ),
        ]
        indexes = [
            models.Index(
                fields=["last_seen_at"],
                condition=models.Q(is_guest=True, deleted_at=None),
                name="guests_by_last_seen",
            ),
            models.Index(
                fields=["banned_until", "id"],
                condition=models.Q(banned_until__isnull=False),
                name="players_by_ban",
            ),
            models.Index(
                fields=["id"], condition=models.Q(is_off_the_boards=True), name="off_the_boards"
            ),
            models.Index(
                fields=["owner", "id"],
                condition=models.Q(owner__isnull=False),
                name="programs_by_owner",
            ),
            # SQLite reads the index alone only if it holds every column that the query names.
            *(
                models.Index(
                    counted(figure).desc(),
                    *("id", figure, f"uncounted_{figure}", "has_played"),
                    condition=models.Q(has_played=True),
                    name=f"players_by_{figure}",
                )
                for figure in ("coins", "experience")
            ),
        ]

    def save(self, **options: Any) -> None:
        """Keep a whole-row save, such as Django's own forms make, from restoring an old balance."""
        if not self._state.adding and options.get("update_fields") is None:
            options["update_fields"] = [
                field.name
                for field in self._meta.concrete_fields
                if not field.primary_key and field.name not in self._CHANGED_UNDER_LOCK
            ]
        super().save(**options)

    def set_nickname(self, nickname: str) -> None:
        self.nickname = nicknames.normalise(nickname)
        self.nickname_key = nicknames.key_of(nickname)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        if not self._state.adding:
            self.access_changed_at = timezone.now()

    def get_session_auth_hash(self) -> str:
        """Stamp a session with the password. Django's stamp would also end it with the key."""
        return hashlib.sha256(self.password.encode()).hexdigest()

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return self.deleted_at is None

    @property
    def is_program(self) -> bool:
        return self.owner_id is not None

    @property
    def level(self) -> int:
        return levels.level_of(self.experience)

    @property
    def title(self) -> levels.Title:
        return levels.title_of(self.level)

    @property
    def progress(self) -> levels.Progress:
        return levels.progress_of(self.experience)

    def is_banned(self, now: datetime) -> bool:
        return self.banned_until is not None and now < self.banned_until

    @property
    def is_banned_for_good(self) -> bool:
        return self.banned_until == FOR_GOOD

    @property
    def why_off_the_boards(self) -> str:
        entries = self.moderation_entries.filter(action="off_the_boards").order_by("pk")
        return entries.values_list("reason", flat=True).last() or ""

    def is_muted(self, now: datetime) -> bool:
        return self.muted_until is not None and now < self.muted_until

    @property
    def is_muted_for_good(self) -> bool:
        return self.muted_until == FOR_GOOD
