"""What operators do to a player. Each deed and its log entry commit together.

Who may do which is a matter of permissions, which the admin checks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import login_links, registration
from accounts.coins import ledger
from accounts.models import FOR_GOOD, ModerationEntry, Player, Reason, RecoveryCode
from accounts.refusals import Refusal

Action = ModerationEntry.Action
FOR_PROGRAMS_TOO = frozenset(
    {Action.BAN, Action.UNBAN, Action.OFF_THE_BOARDS, Action.ON_THE_BOARDS, Action.RESET_RATING}
)


@dataclass(frozen=True)
class Order:
    """Who acts on whom, why and when."""

    player_id: int
    operator: Player
    reason: str
    now: datetime


class WouldShorten(Refusal):
    """The player is already under a longer measure of this kind."""

    def __init__(self) -> None:
        super().__init__(_("That would shorten the measure that stands, so nothing was changed."))


@contextmanager
def logged(order: Order, action: Action) -> Iterator[tuple[Player, ModerationEntry]]:
    """Yield the locked player, and the log entry that is saved if the block succeeds."""
    if not (reason := order.reason.strip()):
        raise Refusal(_("Give a reason."))
    with transaction.atomic():
        player = ledger.lock_open_account(
            order.player_id, may_be_program=action in FOR_PROGRAMS_TOO
        )
        if not may_moderate(order.operator, player):
            raise Refusal(_("Only a superuser may do this to an operator."))
        entry = ModerationEntry(
            player=player,
            operator=order.operator,
            action=action,
            reason=reason,
            created_at=order.now,
        )
        yield player, entry
        entry.save()


def may_moderate(operator: Player, player: Player) -> bool:
    return operator.is_superuser or not (player.is_staff or player.is_superuser)


def ban(order: Order, until: datetime = FOR_GOOD, *, may_shorten: bool = False) -> None:
    if order.player_id == order.operator.pk:
        raise Refusal(_("You cannot ban yourself."))
    with logged(order, Action.BAN) as (player, entry):
        entry.detail = _term(order, until, None if may_shorten else player.banned_until)
        _change_access(player, banned_until=until, ban_reason=entry.reason)


def unban(order: Order) -> None:
    with logged(order, Action.UNBAN) as (player, _entry):
        _change_access(player, banned_until=None, ban_reason="")


def mute(order: Order, until: datetime = FOR_GOOD, *, may_shorten: bool = False) -> None:
    with logged(order, Action.MUTE) as (player, entry):
        entry.detail = _term(order, until, None if may_shorten else player.muted_until)
        _change_access(player, muted_until=until, mute_reason=entry.reason)


def unmute(order: Order) -> None:
    with logged(order, Action.UNMUTE) as (player, _entry):
        _change_access(player, muted_until=None, mute_reason="")


def take_off_the_boards(order: Order) -> None:
    with logged(order, Action.OFF_THE_BOARDS) as (player, _entry):
        Player.objects.filter(pk=player.pk).update(is_off_the_boards=True)


def put_back_on_the_boards(order: Order) -> None:
    with logged(order, Action.ON_THE_BOARDS) as (player, _entry):
        Player.objects.filter(pk=player.pk).update(is_off_the_boards=False)


def rename(order: Order, nickname: str) -> None:
    with logged(order, Action.RENAME) as (player, entry):
        before = player.nickname
        player.former_nicknames.get_or_create(key=player.nickname_key)
        registration.save_with_nickname(player, nickname)
        entry.detail = f"{before} → {player.nickname}"
        _change_access(player, must_hear_of_rename=True)


def reset_password(order: Order, password: str) -> None:
    """Set a password. A guest becomes registered, which is how a lost account is given back."""
    hashed = make_password(password)
    with logged(order, Action.RESET_PASSWORD) as (player, _entry):
        _change_access(player, password=hashed, is_guest=False)
        # Whoever took the account may have made one.
        RecoveryCode.objects.filter(player=player).delete()


def make_login_link(order: Order) -> str:
    """Make a link that logs the player in, and return its token."""
    if order.player_id == order.operator.pk:  # it would set a password without the present one
        raise Refusal(_("For your own account, use “Continue on another device”."))
    with logged(order, Action.LOGIN_LINK) as (player, _entry):
        return login_links.issue(player.pk, order.now, is_from_operator=True)


def adjust_coins(order: Order, change: int) -> None:
    _demand_a_change(change)
    with logged(order, Action.ADJUST_COINS) as (player, entry):
        entry.detail = f"{change:+,}"
        ledger.transfer(
            source_id=player.pk if change < 0 else None,
            target_id=player.pk if change > 0 else None,
            amount=abs(change),
            reason=Reason.ADJUSTMENT,
            key=f"adjustment:{uuid4().hex}",
            now=order.now,
            note=entry.reason,
            made_by=order.operator,
        )


def adjust_experience(order: Order, change: int) -> None:
    _demand_a_change(change)
    with logged(order, Action.ADJUST_EXPERIENCE) as (player, entry):
        if player.experience + change < 0:
            text = _("The player has only %(experience)s experience.")
            raise Refusal(text % {"experience": f"{player.experience:,}"})
        entry.detail = f"{change:+,}"
        player.experience += change
        player.save(update_fields=["experience"])


def _demand_a_change(change: int) -> None:
    if not change:
        raise Refusal(_("A change of 0 changes nothing."))


def _term(order: Order, until: datetime, not_before: datetime | None) -> str:
    """Check a measure's end, and word it for the log."""
    if until <= order.now:
        raise Refusal(_("The end must be in the future."))
    if not_before and until < not_before:
        raise WouldShorten
    return "→ ∞" if until == FOR_GOOD else f"→ {timezone.localtime(until):%Y-%m-%d %H:%M}"


def _change_access(player: Player, **values: object) -> None:
    # The real time, not the order's: a wait for the lock must not hide this from those who poll.
    Player.objects.filter(pk=player.pk).update(access_changed_at=timezone.now(), **values)
