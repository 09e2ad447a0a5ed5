"""Keeps each player to one place at a time."""

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.coins import ledger
from accounts.refusals import Refusal
from game.tables.models import Claim


class Busy(Refusal):
    """The player is somewhere else already, and `path` is where."""

    def __init__(self, path: str) -> None:
        super().__init__(_("You already have a seat. Finish there first."))
        self.path = path


def path_of(claim: Claim) -> str:
    if claim.is_locked:
        return reverse("locked")
    return reverse("table", args=[claim.table_id]) if claim.table_id else claim.event_path


def whereabouts(player_id: int | None) -> str | None:
    """The page where a busy player belongs."""
    claim = Claim.objects.filter(pk=player_id).first() if player_id else None
    return path_of(claim) if claim else None


def take_seat(player_id: int, table_id: str) -> None:
    """The row's key decides between simultaneous requests."""
    ledger.lock_open_account(player_id)
    try:
        with transaction.atomic():
            Claim.objects.create(player_id=player_id, table_id=table_id)
    except IntegrityError:
        raise Busy(whereabouts(player_id) or reverse("lobby")) from None


def give_up_seat(player_id: int, table_id: str) -> None:
    """An event's claim on him stays, and so does a lock that its own table imposed."""
    seated = Claim.objects.filter(pk=player_id, table_id=table_id)
    # Locked, lest his event begin or end between the reading and the writing.
    if any(seated.select_for_update().values_list("event_path", flat=True)):
        seated.update(table=None)
    else:
        seated.delete()


def set_locked(player_id: int, table_id: str, is_locked: bool) -> None:
    Claim.objects.filter(pk=player_id, table_id=table_id).update(is_locked=is_locked)
