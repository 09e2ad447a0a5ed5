"""The result panel."""

from typing import Any, NamedTuple

from django.utils.translation import get_language

from accounts import levels
from accounts.languages import local_name
from game import wording
from game.engine import Settlement
from game.engine.cards import Cards, Rank
from game.engine.stakes import Cause
from game.tables.fragment import VenueFragment
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Outcome, Stage
from game.tables.venues import venue_of


class Row(NamedTuple):
    seat: int
    outcome: Outcome
    is_landlord: bool
    times: int  # the landlord's is the sum of the farmers'
    delta: int
    cards_left: Cards

    @property
    def role(self) -> str:
        return "landlord" if self.is_landlord else "farmer"


class Growth(NamedTuple):
    """A level's bar of experience, before and after a hand."""

    before: int  # below zero, if the hand began in the level before
    after: int
    needed: int

    @property
    def remaining(self) -> int:
        return self.needed - self.after


class Account(VenueFragment, frozen=True):
    """The settlement, itemised. It is the same for every viewer, and so is rendered once."""

    settlement: Settlement
    rows: tuple[Row, ...]
    rate: int
    wild_rank: Rank | None
    is_for_coins: bool
    conceded: int
    aside: Cards

    @property
    def factors(self) -> list[tuple[str, int, str]]:
        """List the factors, each with the name of the farmer whose stake alone it is on."""
        return [
            (str(wording.CAUSES[cause]), times, "" if farmer is None else self._name(farmer))
            for cause, times, farmer in self.settlement.factors
        ]

    @property
    def limits(self) -> list[str]:
        adjustments = self.settlement.adjustments
        return [wording.LIMITS[limit] % {"name": self._name(seat)} for limit, seat in adjustments]

    def _name(self, seat: int) -> str:
        return self.rows[seat].outcome.occupant.name


class Result(VenueFragment, frozen=True):
    account: Account | None = None
    viewer: int | None = None
    hand: str = ""
    table_id: str = ""
    hands_played: int = 0
    may_play_again: bool = False
    is_closed: bool = False

    @property
    def settlement(self) -> Settlement | None:
        return self.account.settlement if self.account else None

    @property
    def account_html(self) -> str:
        assert self.account
        return self.account.html(get_language())

    @property
    def has_won(self) -> bool:
        settlement, viewer = self.settlement, self.viewer
        return bool(settlement and viewer is not None and settlement.has_won(viewer))

    @property
    def is_defeat(self) -> bool:
        return self.viewer is not None and not self.has_won

    @property
    def hero(self) -> Row:
        """Give the viewer's row; for a spectator, a winner's."""
        assert self.account
        rows, settlement = self.account.rows, self.account.settlement
        if self.viewer is not None:
            return rows[self.viewer]
        return next(row for row in rows if settlement.has_won(row.seat))

    @property
    def cue(self) -> str:
        return "lose" if self.is_defeat else "win"

    @property
    def is_spring(self) -> bool:
        assert self.settlement
        return any(f.cause in (Cause.SPRING, Cause.ANTI_SPRING) for f in self.settlement.factors)

    @property
    def star_count(self) -> int:
        return sum(self.stars)

    @property
    def stars(self) -> list[bool]:
        if not self.settlement or not self.settlement.stars or self.viewer is None:
            return []
        return [place < self.settlement.stars[self.viewer] for place in range(3)]

    @property
    def own(self) -> Outcome | None:
        if not self.account or self.viewer is None:
            return None
        return self.account.rows[self.viewer].outcome

    @property
    def growth(self) -> Growth | None:
        if not self.own or self.own.total_experience is None:
            return None
        progress = levels.progress_of(self.own.total_experience)
        before = progress.gained - (0 if progress.is_top else self.own.experience)
        return Growth(before, progress.gained, progress.needed)

    @property
    def new_level(self) -> int | None:
        level = self.own.occupant.badge.level if self.own else 0
        return level if self.own and level > self.own.level_before else None

    @property
    def new_title(self) -> str:
        if not self.own or not self.new_level:
            return ""
        title = levels.title_of(self.new_level)
        return local_name(title) if title.level > self.own.level_before else ""


def result_fragment(scene: Scene) -> Result:
    view, table = scene.view, scene.table
    if not view or not view.settlement or not table.hand:
        return Result()
    settlement, rows = view.settlement, []
    for seat, outcome in enumerate(table.outcomes):
        is_landlord = seat == settlement.landlord
        farmers = settlement.farmers if is_landlord else [seat]
        times = sum(settlement.multipliers[farmer] for farmer in farmers)
        cards_left = view.hands[seat] or ()
        rows.append(Row(seat, outcome, is_landlord, times, settlement.deltas[seat], cards_left))
    venue = venue_of(table)
    own: dict[str, Any] = {"venue": venue.slug, "details": venue.details(table)}
    rate, is_for_coins = view.rules.rate, venue.is_for_coins
    return Result(
        Account(
            settlement,
            tuple(rows),
            rate,
            view.wild_rank,
            is_for_coins,
            view.conceded,
            view.aside,
            **own,
        ),
        scene.seat,
        table.hand.slug,
        table.id,
        table.hands_played,
        may_play_again=scene.is_asked_to_get_ready,
        is_closed=table.stage is Stage.CLOSED,
        **own,
    )
