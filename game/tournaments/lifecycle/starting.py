"""From sign-ups to a field. The caller has locked the tournament."""

import logging
from datetime import datetime, timedelta
from random import Random

from accounts.coins import ledger
from game import wording
from game.tables.models import Claim
from game.tournaments.core import standings
from game.tournaments.lifecycle import closing, entries, timetable
from game.tournaments.models import Entry, Tournament
from game.tournaments.terms import Terms

logger = logging.getLogger(__name__)
CALL_S = 3  # for open pages to hear of the start
CALLS_PER_S = 10  # each is a page to load, with its files and two sockets


def gathering_s(terms: Terms, people: int) -> float:
    """Give how long before the first round its entrants begin to be called to the tables."""
    return max(min(CALL_S, terms.break_s), (people - 1) // CALLS_PER_S)


def start(tournament: Tournament, now: datetime, random: Random) -> None:
    """Begin one that is due. With too few players, call it off or let it wait."""
    terms, people = tournament.terms, strike_off_those_who_cannot_play(tournament, now)
    needed = (
        terms.least_players if terms.bots_fill or tournament.scheduled_at else terms.most_players
    )
    if len(people) < needed:
        if tournament.scheduled_at:
            closing.call_off(tournament, Tournament.Status.SHORT, now)
        else:
            entries.reset_countdown(tournament, now)
        return
    begin(tournament, people, now, random, has_gathered=tournament.scheduled_at is not None)


def begin(
    tournament: Tournament, people: list[int], now: datetime, random: Random, *, has_gathered: bool
) -> None:
    hold(tournament, people)
    tournament.field_size = tournament.terms.field_for(len(people))
    terms = tournament.terms.for_field(tournament.field_size)
    tournament.terms = terms
    bots = tournament.field_size - len(people)
    Entry.objects.bulk_create(
        Entry(tournament=tournament, bot_number=number, score=terms.starting_score)
        for number in random.sample(range(max(bots, len(wording.BOT_NAMES))), bots)
    )
    tournament.status, tournament.started_at = Tournament.Status.RUNNING, now
    tournament.stage_index = standings.opening(terms.stages, tournament.field_size).stage
    tournament.due_at = now + timedelta(
        seconds=0 if has_gathered else gathering_s(terms, len(people))
    )
    tournament.save()
    timetable.open_next(tournament.event, now)
    logger.info("tournament %s started with %d players", tournament.slug, tournament.field_size)


def hold(tournament: Tournament, people: list[int]) -> None:
    """Keep them from sitting elsewhere. One who is seated keeps that table until the hand ends."""
    claims = [Claim(player_id=pk, tournament=tournament) for pk in people]
    Claim.objects.bulk_create(
        claims, update_conflicts=True, unique_fields=["player"], update_fields=["tournament"]
    )


def strike_off_those_who_cannot_play(tournament: Tournament, now: datetime) -> list[int]:
    """Return the ids of the rest, locked so that a simultaneous start cannot take them too."""
    field = {entry.player_id: entry for entry in tournament.field() if entry.player_id}
    players = ledger.lock_players(field)
    busy = entries.in_a_tournament(list(players))
    for pk, player in players.items():
        if pk in busy:
            entries.strike_off(field.pop(pk), Entry.Withdrawal.BUSY, now)
        elif player.is_banned(now):
            entries.strike_off(field.pop(pk), Entry.Withdrawal.BANNED, now)
        elif tournament.is_checking_in(now) and not field[pk].is_checked_in:
            entries.strike_off(field.pop(pk), Entry.Withdrawal.NO_SHOW, now)
    return sorted(field)
