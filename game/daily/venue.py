"""One of the day's deals, played by one person against two masters."""

from datetime import date, datetime

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.models import Player
from accounts.refusals import Refusal
from game import engine, slugs
from game.daily import choosing, days, scores, second_looks
from game.daily.models import Attempt, DailySettings, Day, DayDeal
from game.daily.scorecard import Scorecard
from game.hands.models import Hand
from game.hands.venues import Teaser
from game.realtime.clock import as_datetime
from game.tables.seating import claims, presence, seats
from game.tables.state import timing
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Pace, Setup
from game.tables.state.snapshot import Occupant, Table, as_venue_state
from game.tables.venues.single_hand import SingleHandVenue

PACE = Pace(play_ms=120_000, auction_ms=120_000, bot_pause_ms=700)


class Daily(msgspec.Struct, frozen=True):
    """The table's `venue_state`."""

    day: date
    number: int
    is_for_guests: bool = False
    percent: float | None = None  # once it is played, against the field as it then stood
    is_second_look: bool = False  # likewise, once it is played
    next_number: int | None = None


class DailyVenue(SingleHandVenue):
    slug = days.VENUE
    label = pgettext_lazy("venue", "The day's deals")
    folder = "daily"
    why_stay = _("Auto-play will finish this deal, and its result will count.")
    counts_in_careers = is_public = takes_randomness = allows_advice = False
    leaving_starts_autoplay = True

    def due_ms(self, table: Table) -> int:
        return timing.absence_due_ms(table.lone_person()[1]) or table.since_ms

    def prepare(self, draft: Draft) -> bool:
        # A page that never came has seen no card, so its player keeps the one try.
        seat, person = draft.table.lone_person()
        if (gone_ms := timing.absence_due_ms(person)) is not None:
            from_ms = gone_ms - timing.ABSENT_AFTER_MS
            if presence.is_at_fault(draft, seat, from_ms=from_ms, to_ms=gone_ms):
                self.leave(draft, seat)
        return person.presence.is_connected

    def leave(self, draft: Draft, seat: int) -> None:
        seats.unseat(draft, seat)

    def seed(self, table: Table) -> str:
        return _deal_at(table).seed

    def after_deal(self, draft: Draft, hand: Hand) -> None:
        days.begin_attempt(_deal_at(draft.table), draft.table.lone_person()[1].player_id or 0, hand)

    def after_hand(self, draft: Draft) -> None:
        hand, daily = draft.table.hand, self.details(draft.table)
        assert hand
        assert daily
        attempt = Attempt.objects.select_related("deal__day", "player").get(pk=hand.id)
        deal, player = attempt.deal, attempt.player
        assert player
        attempt.points = engine.settle(hand.state).deltas[deal.seat]
        attempt.is_second_look = second_looks.has_had_one(deal, player.pk)
        attempt.save(update_fields=["points", "is_second_look"])
        daily = replace(
            daily,
            percent=scores.as_percent(scores.share_just_now(attempt)),
            is_second_look=attempt.is_second_look,
            next_number=_next_number(deal.day, player, draft.now),
        )
        draft.update(venue_state=as_venue_state(daily))
        super().after_hand(draft)

    def why_not_watch(self, table: Table, player_id: int | None) -> StrOrPromise:
        return _("The day's deals are played alone, and cannot be watched.")

    def why_not_replay(self, hand: Hand, player_id: int | None) -> StrOrPromise | None:
        if days.secret_from(player_id).filter(seed=hand.seed).exists():
            return _("This is one of the day's deals. Play it first, or come back tomorrow.")
        return None

    def note_reader(self, request: HttpRequest, hand: Hand) -> None:
        if deal := DayDeal.objects.select_related("day").filter(seed=hand.seed).first():
            second_looks.note_viewing(request, deal)

    def teaser(self, hand: Hand, player: Player) -> Teaser:
        deal_set = DayDeal.objects.get(seed=hand.seed).deal_set
        card = Scorecard(deal_set, player.pk, timezone.now())
        subtitle = str(deal_set.day)
        note = gettext("%(played)d of 6 played") % {"played": card.played}
        if deal_set.is_for_guests:
            subtitle += " · " + gettext("Guests' deals")
        elif card.place:
            figures = {"place": card.place, "size": card.places.size}
            note = gettext("No. %(place)d of %(size)d") % figures
        return Teaser(
            title=str(self.label),
            subtitle=subtitle,
            note=note,
            figure=f"{card.percent:.1f}%",
            path=reverse("daily_day", args=[deal_set.day]),
        )

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        if self.details(table):  # a hand can be taken up in another browser than it began in
            second_looks.note_viewing(request, _deal_at(table))
        return {}

    def details(self, table: Table) -> Daily | None:
        # A table that was voided for damage has none.
        daily: Daily | None = msgspec.json.decode(table.venue_state, type=Daily | None)
        return daily


@transaction.atomic
def sit(tables: Tables, player: Player, deal: DayDeal) -> str:
    """Open a table for this deal, and return its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(player.pk, table_id)  # first, so that no other hand of the player's can start
    if not DailySettings.current().is_on:
        raise Refusal(_("The day's deals are switched off on this site."))
    if not deal.day.is_playable(as_datetime(now_ms)):
        raise Refusal(_("That day is over. Its deals will be in the archive in a moment."))
    if not deal.day.is_closed:
        if deal.deal_set != days.set_for(deal.day, player, as_datetime(now_ms)):
            raise Refusal(_("Guests and registered players have different deals."))
        if days.attempts_of(player.pk).filter(deal=deal).exists():
            raise Refusal(_("You have played that deal. Each can be played only once."))
    part = f"{deal.number}/{choosing.DEALS}"
    table = Table(
        id=table_id,
        venue=DailyVenue.slug,
        setup=Setup(
            f"每日同牌赛 {part}",
            f"The day's deals {part}",
            choosing.RULES,
            PACE,
            waits_for_the_absent=True,
        ),
        since_ms=now_ms,
        seats=tuple(
            seats.newcomer(player, now_ms, tally=0)
            if seat == deal.seat
            else Occupant.bot(choosing.OPPONENTS.value, seat)
            for seat in choosing.RULES.seats
        ),
        venue_state=as_venue_state(Daily(deal.day_id, deal.number, deal.is_for_guests)),
    )
    tables.create(table)
    return table_id


def _deal_at(table: Table) -> DayDeal:
    daily = msgspec.json.decode(table.venue_state, type=Daily)
    deals = DayDeal.objects.select_related("day")
    return deals.get(day=daily.day, is_for_guests=daily.is_for_guests, number=daily.number)


def _next_number(day: Day, player: Player, now: datetime) -> int | None:
    """Find the first deal left. A guest who has just registered goes on to the ranked ones."""
    if not day.is_playable(now):
        return None
    played = days.attempts_of(player.pk).filter(deal__day=day).values("deal")
    left = days.set_for(day, player, now).deals.exclude(pk__in=played)
    return left.values_list("number", flat=True).first()
