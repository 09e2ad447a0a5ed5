"""The only code that changes a balance. An id of None stands for the house."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.db import connection, transaction
from django.utils.translation import gettext as _

from accounts.models import Player, Reason, Transfer, by_key
from accounts.refusals import Refusal


class TooFewCoins(Refusal):
    def __init__(self, needed: int, owned: int) -> None:
        text = _("Not enough coins: this takes %(needed)s, and the balance is %(owned)s.")
        super().__init__(text % {"needed": f"{needed:,}", "owned": f"{owned:,}"})


class CoinsHeld(Refusal):
    def __init__(self) -> None:
        super().__init__(_("These coins are at stake in a running hand. Try again when it ends."))


class KeyReused(ValueError):
    """A caller's mistake: the key already stands for another transfer."""


def lock_players(ids: Iterable[int]) -> dict[int, Player]:
    """Lock these players until the caller's transaction ends, and read them afresh.

    Lock all that a transaction needs in one call: the fixed order is what prevents deadlock.
    """
    assert connection.in_atomic_block
    return by_key.read(Player, ids, lock=True)


def lock_player(player_id: int) -> Player:
    return lock_players([player_id])[player_id]


def lock_open_account(player_id: int, *, may_be_program: bool = False) -> Player:
    """Lock a player, or refuse if the account was deleted since the request began.

    Every seat, entry and reward comes through here, so this is what keeps programs from them.
    """
    player = lock_player(player_id)
    if not player.is_active:
        raise Refusal(_("This account has been deleted."))
    if player.is_program and not may_be_program:
        raise Refusal(_("That is for people, and this is a program."))
    return player


@transaction.atomic
def transfer(
    *,
    source_id: int | None,
    target_id: int | None,
    amount: int,
    reason: Reason,
    key: str,
    now: datetime,
    reference: str = "",
    note: str = "",
    made_by: Player | None = None,
) -> Transfer:
    """Move coins, once per key: a repeat moves nothing and returns the first row."""
    if amount <= 0 or source_id == target_id:
        raise ValueError("A transfer takes a positive amount and two different sides.")
    players = lock_players(side for side in (source_id, target_id) if side is not None)
    if first := Transfer.objects.filter(key=key).first():
        if (first.source_id, first.target_id, first.amount) != (source_id, target_id, amount):
            raise KeyReused(key)
        return first
    if source_id is not None and players[source_id].coins_held:
        raise CoinsHeld
    row = Transfer(
        source_id=source_id,
        target_id=target_id,
        amount=amount,
        reason=reason,
        key=key,
        reference=reference,
        note=note,
        made_by=made_by,
        created_at=now,
    )
    _apply(row, players)
    row.save()
    for player in players.values():
        player.save(update_fields=["coins"])
    return row


def pay(
    player_id: int, amount: int, reason: Reason, key: str, now: datetime, reference: str = ""
) -> Transfer:
    """Make a `transfer` from the house to a player."""
    return transfer(
        source_id=None,
        target_id=player_id,
        amount=amount,
        reason=reason,
        key=key,
        now=now,
        reference=reference,
    )


@transaction.atomic(savepoint=False)
def pay_each(rows: Sequence[Transfer]) -> list[Transfer]:
    """Make many payments from the house, but for those whose key is used. Returns those made."""
    players = lock_players(row.target_id for row in rows if row.target_id)
    earlier = Transfer.objects.filter(key__in=[row.key for row in rows])
    used = set(earlier.values_list("key", flat=True))
    fresh = [row for row in rows if row.key not in used]
    for row in fresh:
        _apply(row, players)
    Player.objects.bulk_update(players.values(), ["coins"])
    return Transfer.objects.bulk_create(fresh)


@transaction.atomic(savepoint=False)
def hold_purses(ids: Iterable[int]) -> dict[int, int]:
    """Hold the players' coins until the hand is paid out, and return them by player."""
    players = lock_players(ids)
    _mark_held(players.values(), True)
    return {pk: player.coins for pk, player in players.items()}


@transaction.atomic(savepoint=False)
def release_purses(ids: Iterable[int]) -> None:
    _mark_held(lock_players(ids).values(), False)


@transaction.atomic(savepoint=False)
def pay_out(
    reference: str,
    payments: Sequence[tuple[int | None, int | None, int]],
    player_ids: Iterable[int],
    now: datetime,
) -> dict[int, Player]:
    """Make a hand's (source, target, amount) payments and release its players' purses.

    Returns the players, locked and up to date. Payments of nothing, and those between two bots,
    leave no row. A hand that has been paid already changes nothing.
    """
    players = lock_players(player_ids)
    transfers = [
        Transfer(
            source_id=source_id,
            target_id=target_id,
            amount=amount,
            reason=Reason.HAND,
            key=f"hand:{reference}:{index}",
            reference=reference,
            created_at=now,
        )
        for index, (source_id, target_id, amount) in enumerate(payments)
        if amount and (source_id, target_id) != (None, None)
    ]
    if Transfer.objects.filter(reference=reference, reason=Reason.HAND).exists():
        return players
    for row in transfers:
        _apply(row, players)
    Transfer.objects.bulk_create(transfers)
    _mark_held(players.values(), False, "coins")
    return players


def payment_index(row: Transfer) -> int:
    """Say which of the payments given to `pay_out` a hand's row is."""
    return int(row.key.rpartition(":")[2])


def _mark_held(players: Collection[Player], are_held: bool, *also_stored: str) -> None:
    for player in players:
        player.coins_held = are_held
    by_key.update(players, ["coins_held", *also_stored])


def _apply(row: Transfer, players: dict[int, Player]) -> None:
    """Move the row's coins between the locked players, in memory, and note the balances."""
    if row.source_id is not None:
        source = players[row.source_id]
        if source.coins < row.amount:
            raise TooFewCoins(row.amount, source.coins)
        source.coins -= row.amount
        row.source_balance = source.coins
    if row.target_id is not None:
        target = players[row.target_id]
        target.coins += row.amount
        row.target_balance = target.coins
