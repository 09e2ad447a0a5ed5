"""The buttons on a player's page. Each opens a form that demands a reason."""

from datetime import datetime, timedelta
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.auth.password_validation import validate_password
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from accounts import moderation
from accounts.admin.amounts import AmountField
from accounts.admin.base import when
from accounts.auth.forms import NicknameField, PasswordField
from accounts.models import FOR_GOOD, Player
from accounts.models.base import MOST_COINS_AT_ONCE


class Measure(forms.Form):
    title: ClassVar[str | Promise]
    explanation: ClassVar[str | Promise] = ""
    permission: ClassVar[str]
    is_for_programs: ClassVar[bool] = False  # too

    reason = forms.CharField(label=_("Reason"), max_length=200)

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        self.warning = ""  # what the operator should know before sending it
        self.fields["reason"] = self.fields.pop("reason")  # asked last

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return True

    def carry_out(self, order: moderation.Order) -> None:
        """Take the measure, or raise Refusal."""
        raise NotImplementedError


class TimedMeasure(Measure):
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        coerce=int,
        initial=24,
        choices=[
            (1, _("An hour")),
            (24, _("A day")),
            (3 * 24, _("Three days")),
            (7 * 24, _("A week")),
            (30 * 24, _("30 days")),
            (365 * 24, _("A year")),
            (0, _("For good")),
        ],
    )
    may_shorten = forms.BooleanField(label=_("Replace it even if that shortens it"), required=False)

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(player, data)
        end, reason = self.standing(player)
        if end == FOR_GOOD:
            self.warning = _("One already stands, for good: %(reason)s") % {"reason": reason}
        elif end and end > timezone.now():
            facts = {"end": when(end), "reason": reason}
            self.warning = _("One already stands, until %(end)s: %(reason)s") % facts
        else:
            del self.fields["may_shorten"]

    def standing(self, player: Player) -> tuple[datetime | None, str]:
        """Give the end and the reason of the player's last measure of this kind."""
        raise NotImplementedError

    def term(self, now: datetime) -> dict[str, Any]:
        hours = self.cleaned_data["hours"]
        return {
            "until": now + timedelta(hours=hours) if hours else FOR_GOOD,
            "may_shorten": self.cleaned_data.get("may_shorten", False),
        }


class Ban(TimedMeasure):
    title = pgettext_lazy("moderation", "Ban")
    explanation = _(
        "The player is disconnected at once and shown the reason. A running hand ends by auto-play."
    )
    permission = "accounts.ban_player"
    is_for_programs = True

    def standing(self, player: Player) -> tuple[datetime | None, str]:
        return player.banned_until, player.ban_reason

    def carry_out(self, order: moderation.Order) -> None:
        moderation.ban(order, **self.term(order.now))


class Unban(Measure):
    title = _("Lift the ban")
    permission = Ban.permission
    is_for_programs = True
    carry_out = staticmethod(moderation.unban)

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return player.is_banned(now)


class Mute(TimedMeasure):
    title = pgettext_lazy("moderation", "Mute")
    explanation = _("The player can play but not chat, and can read the reason.")
    permission = "accounts.mute_player"

    def standing(self, player: Player) -> tuple[datetime | None, str]:
        return player.muted_until, player.mute_reason

    def carry_out(self, order: moderation.Order) -> None:
        moderation.mute(order, **self.term(order.now))


class Unmute(Measure):
    title = _("Lift the mute")
    permission = Mute.permission
    carry_out = staticmethod(moderation.unmute)

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return player.is_muted(now)


class TakeOffTheBoards(Measure):
    title = _("Take off the boards")
    explanation = _(
        "The player plays on and keeps everything, but has no place on any leaderboard or in the "
        "day's deals, and can read the reason."
    )
    permission = Ban.permission
    is_for_programs = True
    carry_out = staticmethod(moderation.take_off_the_boards)

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return not player.is_off_the_boards


class PutBackOnTheBoards(Measure):
    title = _("Put back on the boards")
    permission = Ban.permission
    is_for_programs = True
    carry_out = staticmethod(moderation.put_back_on_the_boards)

    @classmethod
    def applies_to(cls, player: Player, now: datetime) -> bool:
        return player.is_off_the_boards


class Rename(Measure):
    title = pgettext_lazy("moderation", "Rename")
    explanation = _("The player is told at the next visit, and can still log in with the old one.")
    permission = "accounts.rename_player"
    nickname = NicknameField(label=_("New nickname"))

    def carry_out(self, order: moderation.Order) -> None:
        moderation.rename(order, self.cleaned_data["nickname"])


class ResetPassword(Measure):
    title = _("Reset the password")
    explanation = _("The player is logged out everywhere. A guest becomes a registered player.")
    permission = "accounts.reset_password"
    password = PasswordField(_("New password"), validators=[validate_password])

    def carry_out(self, order: moderation.Order) -> None:
        moderation.reset_password(order, self.cleaned_data["password"])


class MakeLoginLink(Measure):
    title = _("Make a login link")
    explanation = _(
        "It works once, within 24 hours. Whoever opens it is logged in as this player, "
        "and may choose a new password."
    )
    permission = "accounts.make_login_link"

    def carry_out(self, order: moderation.Order) -> None:
        self.link_token = moderation.make_login_link(order)


class Adjustment(Measure):
    permission = "accounts.adjust_player"
    change = AmountField(
        label=_("By how much"),
        min_value=-MOST_COINS_AT_ONCE,
        max_value=MOST_COINS_AT_ONCE,
        help_text=_("A negative number takes away."),
    )


class AdjustCoins(Adjustment):
    title = _("Adjust coins")
    explanation = _("This adds a ledger row in your name. The player's statement shows the reason.")

    def carry_out(self, order: moderation.Order) -> None:
        moderation.adjust_coins(order, self.cleaned_data["change"])


class AdjustExperience(Adjustment):
    title = _("Adjust experience")
    explanation = _("The level and title follow from the experience.")

    def carry_out(self, order: moderation.Order) -> None:
        moderation.adjust_experience(order, self.cleaned_data["change"])


MEASURES: dict[str, type[Measure]] = {
    "ban": Ban,
    "unban": Unban,
    "mute": Mute,
    "unmute": Unmute,
    "off-the-boards": TakeOffTheBoards,
    "on-the-boards": PutBackOnTheBoards,
    "rename": Rename,
    "reset-password": ResetPassword,
    "login-link": MakeLoginLink,
    "adjust-coins": AdjustCoins,
    "adjust-experience": AdjustExperience,
}


def may_take(measure: type[Measure], operator: Player, player: Player) -> bool:
    is_apt = measure.is_for_programs or not player.is_program
    is_permitted = is_apt and operator.has_perm(measure.permission)
    return is_permitted and player.is_active and moderation.may_moderate(operator, player)


@admin.display(description=_("standing"))
def standing_of(player: Player) -> str:
    now = timezone.now()
    marks = [
        (not player.is_active, _("Deleted")),
        (player.is_banned(now), _("Banned")),
        (player.is_muted(now), _("Muted")),
        (player.is_off_the_boards, _("Off the boards")),
        (player.is_staff, _("Operator")),
        (player.is_guest, _("Guest")),
        (player.is_program, pgettext("a mark", "Program")),
    ]
    return " · ".join(str(mark) for holds, mark in marks if holds) or str(_("Registered"))
