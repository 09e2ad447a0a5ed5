"""Reads and moves players' ratings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from secrets import choice
from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from accounts import moderation
from accounts.models import Player
from accounts.refusals import Refusal
from game.engine import State, start
from game.hands.models import Hand
from game.ranked import ranks, seasons, takings
from game.ranked.models import RankedHand, RatingChange, RatingReset, Season, Standing
from game.ranked.rating import ESTABLISHED, KEPT_BY_RESET, Rated, Reckoning, Showing, showings
from game.thinking.pool import Kind, pool
from game.thinking.worker import Unavailable


class Movement(NamedTuple):
    """What a hand did to one person's rating."""

    seat: int
    showing: Showing
    before: Rated
    after: Rated
    is_promotion: bool  # to a rank that is new this season

    @property
    def change(self) -> int:
        return self.after.rating - self.before.rating

    @property
    def reckoning(self) -> Reckoning:
        return Reckoning.of(self.showing, self.before, self.after)


def standing_in(season: Season, player_id: int) -> Standing:
    """Return the player's standing, which is unsaved until a first hand in that season."""
    last = Standing.objects.filter(player=player_id).order_by("season").last()
    return carried_into(season.pk, player_id, last)


def carried_into(season: int, player_id: int, last: Standing | None) -> Standing:
    """Carry a standing into a season. However many were missed, it shrinks only once."""
    if last and last.season_id >= season:
        return last
    rated = last.rated.in_new_season() if last else Rated()
    best = None if rated.is_provisional else rated.rating
    return Standing(
        season_id=season,
        player_id=player_id,
        rating=rated.rating,
        weight=rated.weight,
        best=best,
        takings=takings.scaled(last.taken if last else [], KEPT_BY_RESET),
    )


def rated_now(player_id: int | None) -> Rated:
    season = player_id and seasons.latest()
    return standing_in(season, player_id).rated if player_id and season else Rated()


def on_the_board() -> QuerySet[Standing]:
    return established().exclude(player__in=Player.objects.programs())


def established() -> QuerySet[Standing]:
    return Standing.objects.filter(season=seasons.latest(), weight__gte=ESTABLISHED)


def company_of(ranked: RankedHand, player_id: int, people: Iterable[int]) -> list[int]:
    """Name the people to whom a player's change is put down."""
    return [person for person in people if person != player_id] if ranked.is_bounded else []


def move(standing: Standing, seat: int, showing: Showing, company: Collection[int]) -> Movement:
    """Count one hand, in memory. The audit works each rating out again in the same way."""
    before, best = standing.rated, standing.best
    after, standing.takings = takings.after_hand(before, standing.taken, showing, company)
    standing.rating, standing.weight = after
    standing.hands += 1
    if after.is_provisional:
        return Movement(seat, showing, before, after, is_promotion=False)
    standing.best = after.rating if best is None else max(best, after.rating)
    is_promotion = best is None or ranks.rank_at(standing.best) != ranks.rank_at(best)
    return Movement(seat, showing, before, after, is_promotion)


def rate_hand(
    hand_id: int, end: State, people: Mapping[int, int], leavers: Sequence[int], now: datetime
) -> list[Movement]:
    """Rate a hand for its people, by seat. Call it in the settlement, with them locked."""
    from game.bots.par import rough_par_of

    ranked = RankedHand.objects.select_for_update().get(pk=hand_id)
    ranked.pars = ranked.pars or rough_par_of(start(end.rules, end.deal))
    ranked.leavers = list(leavers)
    ranked.save()
    season, by_seat = seasons.season_at(now), showings(end, ranked.pars, ranked.ratings, leavers)
    movements = []
    for seat, player_id in people.items():
        standing = standing_in(season, player_id)
        company = company_of(ranked, player_id, people.values())
        movements.append(moved := move(standing, seat, by_seat[seat], company))
        standing.save()
        RatingChange.objects.create(
            hand=ranked,
            seat=seat,
            player_id=player_id,
            season_id=standing.season_id,
            points=moved.showing.points,
            before=moved.before.rating,
            after=moved.after.rating,
            parts=moved.reckoning,
        )
    return movements


def reset(order: moderation.Order) -> None:
    """Put a rating back to the start. A hand that is running will count towards the new one."""
    with moderation.logged(order, moderation.Action.RESET_RATING) as (player, entry):
        season = seasons.latest()
        if not season or (standing := standing_in(season, player.pk)).rated == Rated():
            raise Refusal(_("This player has no rating to reset."))
        entry.detail = f"{standing.rating} → {Rated().rating}"
        entry.save()
        start_afresh(standing)
        standing.save()
        latest = RatingChange.objects.filter(player=player).aggregate(hand=Max("hand", default=0))
        RatingReset.objects.create(
            entry=entry, player=player, season_id=standing.season_id, after_hand=latest["hand"]
        )


def start_afresh(standing: Standing) -> None:
    standing.rating, standing.weight = Rated()
    standing.best, standing.takings = None, []


def work_out_a_par() -> None:
    """Work out the par of one running hand. It is any one, so that processes seldom collide."""
    running = Hand.objects.filter(status=Hand.Status.RUNNING)
    if lacking := list(running.filter(ranked__isnull=False, ranked__pars__isnull=True)[:20]):
        from game.bots.par import par_of

        hand = choice(lacking)
        with suppress(Unavailable):  # the next round tries again
            pars = pool.run(partial(par_of, hand.opening_state()), "par", Kind.URGENT)
            RankedHand.objects.filter(pk=hand.pk, pars__isnull=True).update(pars=pars)
