"""A ranked hand. Each person waits at a table alone, so that nobody sees who is coming."""

from functools import partial
from statistics import fmean

import msgspec
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from accounts.coins import ledger
from accounts.models import Player, Task
from accounts.refusals import Refusal
from game import slugs
from game.friends import ties
from game.hands.models import Hand
from game.ranked import matching, rating, standings
from game.ranked.matching import Seeker
from game.ranked.models import RankedHand, RankedSettings
from game.ranked.rating import Rated
from game.tables.models import TableRow
from game.tables.seating import claims, presence, seats
from game.tables.state import store, timing
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Closure, Occupant, Table, as_venue_state
from game.tables.venues.single_hand import SingleHandVenue

SETUP = Setup(
    "排位赛", "Ranked play", rating.RULES, experience=10, bot_wait_ms=matching.BOTS_AFTER_MS
)
LOOK_EVERY_MS = 500
MOST_CONSIDERED = 50


class Ranked(msgspec.Struct, frozen=True):
    """The table's `venue_state`."""

    address: str = ""  # of the person who waits, as a keyed hash; empty if it is not known
    meets_people: bool = False
    movements: tuple[standings.Movement, ...] = ()


class RankedVenue(SingleHandVenue):
    slug = "ranked"
    label = pgettext_lazy("venue", "Ranked play")
    folder = "ranked"
    why_stay = _("Auto-play will finish the hand. You can still lose rating, but not gain it.")
    scope = Task.Scope.RANKED
    leaving_starts_autoplay = seats_strangers = True
    allows_advice = False

    def is_gathering(self, table: Table) -> bool:
        return table.closure is None and not all(table.seats)

    def due_ms(self, table: Table) -> int:
        if not self.is_gathering(table):
            return super().due_ms(table)
        return timing.absence_due_ms(table.lone_person()[1]) or table.since_ms

    def prepare(self, draft: Draft) -> bool:
        if self.is_gathering(draft.table):
            _look_for_company(draft)
        return all(draft.table.seats) and super().prepare(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        # Once the others can be seen, it is too late to back out.
        if self.is_gathering(draft.table):
            seats.unseat(draft, seat)
            _store(draft, Ranked())
        else:
            super().leave(draft, seat)

    def after_deal(self, draft: Draft, hand: Hand) -> None:
        ratings = [_rated(who).rating for _seat, who in draft.table.occupants()]
        RankedHand.objects.create(hand=hand, ratings=ratings)

    def after_hand(self, draft: Draft) -> None:
        hand, people = draft.table.hand, draft.table.people()
        assert hand
        movements = standings.rate_hand(
            hand.id,
            hand.state,
            {seat: who.player_id or 0 for seat, who in people},
            [seat for seat, who in people if who.absence.has_left or not who.absence.may_escape],
            draft.now,
        )
        for movement in movements:
            draft.update_occupant(movement.seat, rated=movement.after)
        _store(draft, Ranked(movements=tuple(movements)))
        super().after_hand(draft)

    def details(self, table: Table) -> tuple[standings.Movement, ...]:
        return _state_of(table).movements


@transaction.atomic
def sit(tables: Tables, player: Player, address: str) -> str:
    """Open a table at which the player waits, and return its id. May raise Refusal."""
    if not RankedSettings.current().is_on:
        raise Refusal(_("Ranked play is switched off on this site."))
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(player.pk, table_id)  # foreign keys are checked at the commit
    person = replace(seats.newcomer(player, now_ms, tally=0), rated=standings.rated_now(player.pk))
    meets_people = matching.meets_people(_rated(person), is_guest=player.is_guest)
    own_seat = tables.random.choice(rating.RULES.seats)
    table = Table(
        id=table_id,
        venue=RankedVenue.slug,
        setup=SETUP,
        since_ms=now_ms,
        seats=tuple(person if seat == own_seat else None for seat in rating.RULES.seats),
        venue_state=as_venue_state(Ranked(address, meets_people)),
    )
    tables.create(table)
    return table_id


def _look_for_company(draft: Draft) -> None:
    seat, person = draft.table.lone_person()
    settings = RankedSettings.current()
    if not settings.is_on:
        seats.close(draft, Closure.SWITCHED_OFF)
    elif seats.called_away(draft.table):
        RankedVenue().leave(draft, seat)
    elif (gone_ms := timing.absence_due_ms(person)) is None:
        _seat_company(draft, settings)
    elif presence.is_at_fault(draft, seat, from_ms=gone_ms - timing.ABSENT_AFTER_MS, to_ms=gone_ms):
        RankedVenue().leave(draft, seat)


def _seat_company(draft: Draft, settings: RankedSettings) -> None:
    if not _state_of(draft.table).meets_people:
        _fill_with_bots(draft)
        return
    seeker, others = _seeker(draft.table, draft.now_ms), _other_seekers(draft)
    friends = ties.friendships_among([each.player_id for each in (seeker, *others)])

    def may_meet(one: Seeker, other: Seeker) -> bool:
        return settings.allows_acquaintances or not matching.are_acquainted(one, other, friends)

    ready = [other for other, is_connected in others.items() if is_connected]
    company = matching.company_for(seeker, ready, may_meet)
    if len(company) < 2 and seeker.waited_ms < matching.BOTS_AFTER_MS:
        party = [seeker, *company]
        may_yet_suit = any(all(may_meet(o, s) for s in party) for o in others if o not in party)
        if may_yet_suit or claims.could_anyone_come(
            draft.tables.attendance, besides=[seeker.player_id]
        ):
            draft.not_before_ms = draft.now_ms + LOOK_EVERY_MS
            return
    # Skipping a table that is locked keeps two tables from waiting for each other.
    theirs = TableRow.objects.filter(
        pk__in=[other.table_id for other in company], is_gathering=True
    )
    if len(theirs.select_for_update(skip_locked=True).values_list("pk")) < len(company):
        draft.not_before_ms = draft.now_ms + draft.tables.random.randrange(1, LOOK_EVERY_MS)
        return
    ledger.lock_players(other.player_id for other in company)  # together, so in the fixed order
    for other in company:
        draft.tables.change(other.table_id, partial(_bring_over, target=draft))
    _fill_with_bots(draft)


def _fill_with_bots(draft: Draft) -> None:
    mean = fmean(_rated(who).rating for _seat, who in draft.table.people())
    while not all(draft.table.seats):
        level = matching.bot_for(mean, draft.tables.random)
        bot = replace(seats.new_bot(draft, level), rated=Rated.bot(level))
        draft.put(draft.table.seats.index(None), bot)
    _store(draft, Ranked())


def _other_seekers(draft: Draft) -> dict[Seeker, bool]:
    """Find those who wait for people, each with whether connected or still on the way."""
    waiting = TableRow.objects.filter(is_gathering=True, room=None, venue=RankedVenue.slug)
    waiting = waiting.filter(claims__tournament=None).exclude(pk=draft.table.id)
    seekers = {}
    for table in store.readable(waiting[:MOST_CONSIDERED]):
        where = table.lone_person()[1].presence
        if _state_of(table).meets_people and not where.is_away(draft.now_ms):
            seekers[_seeker(table, draft.now_ms)] = where.is_connected
    return seekers


def _bring_over(source: Draft, target: Draft) -> None:
    free = [seat for seat in rating.RULES.seats if target.table.seats[seat] is None]
    seats.move_person(
        source, source.table.lone_person()[0], target, target.tables.random.choice(free)
    )
    _store(source, Ranked())


def _seeker(table: Table, now_ms: int) -> Seeker:
    _seat, person = table.lone_person()
    waited_ms = now_ms - table.since_ms
    return Seeker(
        table.id, person.player_id or 0, _rated(person).rating, waited_ms, _state_of(table).address
    )


def _rated(who: Occupant) -> Rated:
    assert who.rated
    return Rated(*who.rated)


def _state_of(table: Table) -> Ranked:
    # A table that was voided for damage has none.
    return msgspec.json.decode(table.venue_state, type=Ranked | None) or Ranked()


def _store(draft: Draft, state: Ranked) -> None:
    draft.update(venue_state=as_venue_state(state))
