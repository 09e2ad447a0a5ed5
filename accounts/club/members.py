"""Becoming a member, and ceasing to be one."""

from collections.abc import Collection
from datetime import datetime

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.club.models import EntryCode, Membership
from accounts.coins import ledger
from accounts.models import Player
from accounts.refusals import Refusal

Status = Membership.Status


class CodeSpent(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That code has been used up, has expired or has been withdrawn."))


def usable_code(code: str, now: datetime) -> EntryCode:
    if found := EntryCode.usable(now).filter(code=code).first():
        return found
    if EntryCode.objects.filter(code=code).exists():
        raise CodeSpent
    raise Refusal(_("There is no such invitation code."))


@transaction.atomic
def redeem(player_id: int, code: EntryCode, now: datetime) -> None:
    """Admit a player by a code, or raise Refusal. A member uses up nothing."""
    player = ledger.lock_open_account(player_id)
    status = Membership.objects.filter(player=player).values_list("status", flat=True).first()
    if status == Status.REFUSED:
        raise Refusal(_("Only an operator can let this account in."))
    if status != Status.ADMITTED:
        # The conditional update decides who gets a code's last place.
        if not EntryCode.usable(now).filter(pk=code.pk).update(uses=F("uses") + 1):
            raise CodeSpent
        admitted = {"status": Status.ADMITTED, "code": code, "changed_at": now}
        Membership.objects.update_or_create(player=player, defaults=admitted)


@transaction.atomic
def apply(player_id: int, introduction: str, now: datetime) -> None:
    """Ask to be admitted. Each account applies once."""
    waiting = {"status": Status.WAITING, "introduction": introduction, "changed_at": now}
    Membership.objects.get_or_create(player=ledger.lock_open_account(player_id), defaults=waiting)


@transaction.atomic
def decide(player_ids: Collection[int], status: Status, operator: Player, now: datetime) -> int:
    """Admit or keep out, and return for how many that changed anything. No operator is kept out."""
    players = ledger.lock_players(player_ids)
    settled = set(Membership.objects.filter(pk__in=players, status=status).values_list("pk"))
    changed = [
        player
        for player in players.values()
        if player.is_active
        and not player.is_program
        and (player.pk,) not in settled
        and not (player.is_staff and status == Status.REFUSED)
    ]
    Membership.objects.bulk_create(
        [Membership(player=p, status=status, decided_by=operator, changed_at=now) for p in changed],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["status", "decided_by", "changed_at"],
    )
    deed = _("Admitted as a member.") if status == Status.ADMITTED else _("Kept out of the site.")
    LogEntry.objects.log_actions(operator.pk, changed, CHANGE, deed)
    return len(changed)


def admit_the_registered(operator: Player, now: datetime) -> int:
    """Admit every registered player who has neither applied nor been kept out, and count them."""
    players = Player.objects.people().filter(is_guest=False, deleted_at=None, membership=None)
    members = [
        Membership(player_id=pk, status=Status.ADMITTED, decided_by=operator, changed_at=now)
        for pk in players.values_list("pk", flat=True)
    ]
    Membership.objects.bulk_create(members, batch_size=2000, ignore_conflicts=True)
    return len(members)
