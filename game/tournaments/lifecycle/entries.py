"""Who may enter; signing up, checking in and withdrawing; and the coins that an entry moves."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.codes import plain
from accounts.coins import ledger
from accounts.models import Player, Reason
from accounts.refusals import Refusal
from game.tables.models import Claim
from game.tables.seating import admission
from game.tournaments.models import Entry, Event, Tournament
from game.tournaments.terms import Terms

CHECK_IN_LASTS = timedelta(hours=3)  # if the start is put off


class Full(Refusal):
    def __init__(self, tournament: Tournament) -> None:
        super().__init__(_("This tournament is full."))
        self.tournament = tournament


def obstacle(
    tournament: Tournament, player: Player, signed_up: int, now: datetime, *, is_busy: bool
) -> str | None:
    """Say why this player, who `is_busy` if in a tournament, cannot join `signed_up` others."""
    terms = tournament.terms
    if not tournament.is_open:
        return _("Sign-up has closed.")
    if signed_up >= terms.most_players:
        return str(Full(tournament))
    if lack := shortfall(terms, player, now):
        return lack
    if tournament.scheduled_at is None and is_busy:
        return _("Finish your present tournament first.")
    return None


def shortfall(terms: Terms, player: Player, now: datetime) -> str:
    lack = admission.shortfall(player, now, least_level=terms.least_level, least_coins=terms.fee)
    return str(lack or "")


def is_full(tournament: Tournament) -> bool:
    return tournament.is_open and tournament.field().count() >= tournament.terms.most_players


def in_a_tournament(player_ids: list[int]) -> set[int]:
    claims = Claim.objects.filter(pk__in=player_ids).exclude(tournament=None)
    return set(claims.values_list("pk", flat=True))


@transaction.atomic
def sign_up(tournament_id: int, player_id: int, now: datetime, code: str = "") -> Entry:
    """Enter the player, or raise Refusal. A repeat returns the same entry."""
    tournament = Tournament.locked(tournament_id)
    if entry := tournament.field().filter(player=player_id).first():
        return entry
    if successor := _successor(tournament):
        return sign_up(successor.pk, player_id, now, code)
    removals = tournament.entries.filter(player=player_id, withdrawal=Entry.Withdrawal.REMOVED)
    if why := barrier(player_id, tournament.event, was_removed=removals.exists()):
        raise Refusal(why)
    demand_code(tournament.event, code)
    return enrol(tournament, player_id, now)


def enrol(tournament: Tournament, player_id: int, now: datetime) -> Entry:
    """Add someone who may enter to the locked tournament, and take the fee."""
    player, terms = ledger.lock_open_account(player_id), tournament.terms
    if is_full(tournament):
        raise Full(tournament)
    signed_up, is_busy = tournament.field().count(), bool(in_a_tournament([player_id]))
    if why := obstacle(tournament, player, signed_up, now, is_busy=is_busy):
        raise Refusal(why)
    entry = tournament.entries.create(
        player=player,
        fee=terms.fee,
        score=terms.starting_score,
        is_checked_in=tournament.is_checking_in(now),
    )
    pay(entry, Reason.FEE, now)
    reset_countdown(tournament, now)
    return entry


@transaction.atomic
def check_in(tournament_id: int, player_id: int, now: datetime) -> bool:
    """Check the player in, or raise Refusal. A repeat returns False."""
    tournament = Tournament.locked(tournament_id)
    entry = tournament.field().filter(player=player_id).first()
    if entry and entry.is_checked_in:
        return False
    if not tournament.is_checking_in(now):
        raise Refusal(_("Check-in is not open."))
    if entry is None:
        raise Refusal(_("Only someone who has signed up can check in."))
    entry.is_checked_in = True
    entry.save(update_fields=["is_checked_in"])
    return True


def forget_stale_check_ins(tournament: Tournament, now: datetime) -> None:
    """Clear the check-ins if the start has moved too far for them to mean anything."""
    if tournament.check_in_at and tournament.check_in_at > now + CHECK_IN_LASTS:
        tournament.entries.update(is_checked_in=False)


@transaction.atomic
def withdraw(tournament_id: int, player_id: int, now: datetime) -> None:
    """Withdraw with a refund, or raise Refusal. A repeat does nothing."""
    tournament = Tournament.locked(tournament_id)
    entry = tournament.field().filter(player=player_id).first()
    if entry is None or tournament.is_called_off:
        return
    if not tournament.is_open:
        raise Refusal(_("The tournament has started, so it is too late to withdraw."))
    strike_off(entry, Entry.Withdrawal.OWN, now)
    reset_countdown(tournament, now)


def strike_off(entry: Entry, why: Entry.Withdrawal, now: datetime) -> None:
    entry.withdrawal = why
    entry.save(update_fields=["withdrawal"])
    pay(entry, Reason.REFUND, now)


def reset_countdown(tournament: Tournament, now: datetime) -> None:
    """Make one that starts when full due once it is full, or bots have waited long enough."""
    if tournament.scheduled_at:
        return
    terms, signed_up = tournament.terms, tournament.field().count()
    if signed_up >= terms.most_players:
        tournament.due_at = now
    elif terms.bots_fill and signed_up >= terms.least_players:
        tournament.due_at = tournament.due_at or now + timedelta(seconds=terms.bot_wait_s)
    else:
        tournament.due_at = None
    tournament.save(update_fields=["due_at"])


def _successor(tournament: Tournament) -> Tournament | None:
    """Find the next on the same terms, for someone who just missed one that starts when full."""
    if tournament.is_open or tournament.scheduled_at:
        return None
    found = Tournament.objects.filter(
        event=tournament.event_id, status=Tournament.Status.OPEN, scheduled_at=None
    ).first()
    offered = (found.terms, found.terms.for_field(tournament.field_size)) if found else ()
    return found if tournament.terms in offered else None


def demand_code(event: Event, typed: str) -> None:
    if not event.needs_code:
        return
    if not plain(typed):
        raise Refusal(_("This tournament needs an entry code. Ask the organiser for it."))
    if not constant_time_compare(plain(typed), plain(event.code)):
        raise Refusal(_("That is not this tournament's entry code."))


def barrier(player_id: int | None, event: Event, *, was_removed: bool) -> str:
    if was_removed:
        return _("The organiser has removed you from this tournament.")
    if event.admission == Event.Admission.MEMBERS and player_id not in event.member_ids:
        return _("This tournament is for chosen members. If you are one, log in.")
    return ""


def pay(entry: Entry, reason: Reason, now: datetime) -> None:
    """Move an entry's fee, refund or prize, at most once. A fee may raise Refusal."""
    amount = entry.prize if reason is Reason.PRIZE else entry.fee
    if amount and entry.player_id:  # the house pays a bot's fee and takes its prize, with no row
        ledger.transfer(
            source_id=entry.player_id if reason is Reason.FEE else None,
            target_id=None if reason is Reason.FEE else entry.player_id,
            amount=amount,
            reason=reason,
            key=f"{reason}:{entry.pk}",
            reference=entry.tournament.slug,
            now=now,
        )
