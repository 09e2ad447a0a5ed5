"""Keeps each player to one place at a time."""

from collections.abc import Collection

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.coins import ledger
from accounts.refusals import Refusal
from game.realtime.attendance import A_CROWD, STRANGER, Attendance
from game.tables.models import Claim
from game.tables.state.snapshot import Table


class Busy(Refusal):
    """The player is somewhere else already, and `path` is where."""

    def __init__(self, path: str) -> None:
        super().__init__(_("You already have a seat. Finish there first."))
        self.path = path


def path_of(claim: Claim) -> str:
    if claim.is_locked:
        return reverse("locked")
    if claim.table_id:
        return reverse("table", args=[claim.table_id])
    return reverse("tournament", args=[claim.tournament_id])


def whereabouts(player_id: int | None) -> str | None:
    """Give the path of the page where a busy player belongs."""
    claim = Claim.objects.filter(pk=player_id).first() if player_id else None
    return path_of(claim) if claim else None


def take_seat(player_id: int, table_id: str, *, may_be_program: bool = False) -> None:
    """Claim a seat, or raise Busy. The row's key decides between simultaneous requests."""
    ledger.lock_open_account(player_id, may_be_program=may_be_program)
    try:
        with transaction.atomic():
            Claim.objects.create(player_id=player_id, table_id=table_id)
    except IntegrityError:
        raise Busy(whereabouts(player_id) or reverse("lobby")) from None


def give_up_seat(player_id: int, table: Table) -> None:
    """Free a player. A tournament's claim stays, with any lock from one of its own tables."""
    seated = Claim.objects.filter(pk=player_id, table_id=table.id)
    # Locked, so that the tournament cannot begin or end between this read and the write.
    tournament_slug: object = (
        seated.select_for_update().values_list("tournament", flat=True).first()
    )
    if tournament_slug is None:
        seated.delete()
    elif tournament_slug == table.tournament_slug:
        seated.update(table=None)
    else:
        seated.update(table=None, is_locked=False)


def could_anyone_come(online: Attendance, *, besides: Collection[int | None]) -> bool:
    """Say whether someone else is online who has no seat, and so might yet take one."""
    others = online.others(besides=besides)
    if STRANGER in others or len(others) >= A_CROWD:
        return True
    return bool(others) and Claim.objects.filter(pk__in=others).count() < len(others)
