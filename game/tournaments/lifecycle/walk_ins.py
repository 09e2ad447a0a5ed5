"""Seats someone who has walked in, on the operator's word: no code or list of members is asked."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.coins import ledger
from accounts.refusals import Refusal
from game.tables.seating import admission
from game.tournaments.lifecycle import entries, money, starting
from game.tournaments.models import Entry, Tournament


@transaction.atomic
def seat(tournament_id: int, player_id: int, now: datetime) -> bool:
    """Takes the player's fee. Returns False if they are in already, and may raise Refusal."""
    tournament = Tournament.locked(tournament_id)
    if tournament.status not in Tournament.LIVE:
        raise Refusal(_("This tournament has ended."))
    if door.outsiders([player_id], SiteSettings.current()):
        raise Refusal(_("This player may not come to the site. Admit them first."))
    if entry := tournament.field().filter(player=player_id).first():
        if entry.place or entry.removed_in:
            raise Refusal(_("This entrant is out already."))
        return tournament.is_checking_in(now) and entries.check_in(tournament_id, player_id, now)
    if tournament.status == Tournament.Status.OPEN:
        entries.enrol(tournament, player_id, now)
    else:
        _take_a_bots_place(tournament, player_id, now)
    removals = tournament.entries.filter(player=player_id, withdrawal=Entry.Withdrawal.REMOVED)
    removals.update(withdrawal=Entry.Withdrawal.OWN)
    return True


def _take_a_bots_place(tournament: Tournament, player_id: int, now: datetime) -> None:
    """The field keeps its size, and the prizes theirs: the house had paid the bot's fee."""
    terms, entry = tournament.terms, tournament.remaining().filter(player=None).last()
    if entry is None:
        raise Refusal(_("The tournament has started, and no bot is left to give up its seat."))
    if not tournament.is_in_break:  # this round might put the bot out, and the fee be for nothing
        raise Refusal(_("A round is being played. Press Pause, and try again when it has ended."))
    player = ledger.lock_open_account(player_id)
    if lack := admission.shortfall(
        player, now, least_level=terms.least_level, least_coins=terms.fee
    ):
        raise Refusal(str(lack))
    if entries.in_a_tournament([player_id]):
        raise Refusal(str(Entry.Withdrawal.BUSY.label))
    entry.player, entry.bot_number, entry.fee = player, 0, terms.fee
    entry.save()
    money.take_fee(entry, now)
    starting.hold(tournament, [player_id])
