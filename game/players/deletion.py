"""Deleting an account: what can stand in its way, and all that it removes."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.auth import erasure
from accounts.club.models import Membership
from accounts.coins import ledger
from accounts.models import Player
from accounts.refusals import Refusal
from game.friends import ties
from game.hands.models import Career
from game.players import idle_guests
from game.ranked import standings
from game.reports import erasing as reports
from game.study.models import Learner, Review
from game.study.puzzles import progress as puzzles
from game.tables.models import Claim
from game.tables.play import renaming
from game.tables.runtime.process import tables
from game.tournaments.models import Medals, Tournament


def obstacle(player: Player) -> str | None:
    if player.is_staff:
        return _("An operator's account cannot be deleted. Give up the role first.")
    if player.coins_held:
        return _("Finish your hand before you delete your account.")
    if Claim.objects.filter(player=player).exists():
        return _("Leave your table or finish your tournament first.")
    # Even a player who is out may yet be paid a prize or a refund.
    if player.entries.filter(withdrawal="", tournament__status__in=Tournament.LIVE).exists():
        return _("Withdraw from your tournament, or wait until it ends.")
    return None


def delete_account(player_id: int, now: datetime) -> None:
    with transaction.atomic():
        player = ledger.lock_open_account(player_id)
        if why := obstacle(player):
            raise Refusal(why)
        _delete(player, now)
    renaming.update_on_tables(tables, player_id)


def delete_idle_guests(now: datetime, most: int = 500) -> int:
    """Delete those with nothing to lose, each in a short transaction. Returns how many.

    The tables that knew their names have long been cleared away.
    """
    idle = idle_guests.to_clear_away(now)
    deleted = 0
    for player_id in list(idle.order_by("last_seen_at").values_list("pk", flat=True)[:most]):
        with transaction.atomic():
            player = ledger.lock_player(player_id)
            # Since the list was read, the guest may have come back, or another process been first.
            if idle.filter(pk=player_id).exists() and not obstacle(player):
                _delete(player, now)
                deleted += 1
    return deleted


def _delete(player: Player, now: datetime) -> None:
    erasure.erase(player, now)
    Membership.objects.filter(player=player).delete()
    Career.objects.filter(player=player).delete()
    Medals.objects.filter(player=player).delete()
    player.chosen_for.clear()
    Learner.objects.filter(player=player).delete()
    Review.objects.filter(seat__player=player).delete()
    standings.erase(player.pk)
    puzzles.erase(player.pk)
    ties.erase(player.pk)
    reports.erase(player.pk)
