"""Checks that every rating is what the player's hands, replayed, and any resets add up to."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef

from accounts.models import ModerationEntry
from game import engine
from game.audit.checks import Check, Rows, snapshot
from game.engine.flow import replay
from game.hands.audit import players_since
from game.hands.models import Hand, HandSeat
from game.ranked import standings
from game.ranked.models import RankedHand, RatingChange, RatingReset, Standing
from game.ranked.rating import showings

FIGURES = ("rating", "weight", "hands", "best", "taken")
ROUNDING = 0.02  # of three pars that add up to nothing


def checks(since: datetime | None) -> Iterator[Check]:
    has_ranked = Exists(HandSeat.objects.filter(player=OuterRef("pk"), hand__ranked__isnull=False))
    is_rated = Exists(Standing.objects.filter(player=OuterRef("pk")))
    players = Rows.of_players(players_since(since).filter(has_ranked | is_rated))
    yield Check("Ratings", players, findings, takes_own_snapshot=True)


def findings(ids: list[int]) -> Iterator[str]:
    """Check one player at a time, whose figures and hands are read at one moment."""
    for player_id in ids:
        played = HandSeat.objects.filter(
            player=player_id,
            player__deleted_at=None,
            hand__ranked__isnull=False,
            hand__status=Hand.Status.FINISHED,
        )
        logged = ModerationEntry.objects.filter(
            player=player_id, player__deleted_at=None, action=ModerationEntry.Action.RESET_RATING
        )
        with snapshot():
            seats = list(played.values_list("hand", "hand__slug", "seat").order_by("hand"))
            changes = {c.hand_id: c for c in RatingChange.objects.filter(player=player_id)}
            stored = {s.season_id: s for s in Standing.objects.filter(player=player_id)}
            resets = list(RatingReset.objects.filter(player=player_id).order_by("pk"))
            entries = set(logged.values_list("pk", flat=True))
        if entries != {reset.entry_id for reset in resets}:
            yield f"Player {player_id}'s resets of rating are not those in the moderation log."
        try:
            yield from _faults(_Rebuilt(player_id, resets), seats, changes, stored)
        except (AttributeError, LookupError, TypeError, ValueError, engine.IllegalAction) as error:
            yield f"Player {player_id}'s rating cannot be worked out ({type(error).__name__})."


class _Rebuilt:
    """A player's standings, as far as they have been worked out again."""

    def __init__(self, player_id: int, resets: list[RatingReset]) -> None:
        self.player_id, self.resets = player_id, deque(resets)
        self.by_season: dict[int, Standing] = {}
        self.latest: Standing | None = None
        # Since the last hand. A season may end, or an operator act, while the next one runs.
        self.ratings_held: set[int] = set()

    def enter(self, season: int) -> Standing:
        self.latest = standings.carried_into(season, self.player_id, self.latest)
        self.by_season[self.latest.season_id] = self.latest
        self.ratings_held.add(self.latest.rating)
        return self.latest

    def follow_resets(self, before_hand: int | None = None) -> None:
        while self.resets and (before_hand is None or self.resets[0].after_hand < before_hand):
            standings.start_afresh(standing := self.enter(self.resets.popleft().season_id))
            self.ratings_held.add(standing.rating)


def _faults(
    rebuilt: _Rebuilt,
    seats: list[tuple[int, str, int]],
    changes: dict[int, RatingChange],
    stored: dict[int, Standing],
) -> Iterator[str]:
    who = f"Player {rebuilt.player_id}"
    for hand_id, slug, seat in seats:
        if (change := changes.pop(hand_id, None)) is None:
            yield f"{who} has no change of rating for ranked hand {slug}."
            continue
        ranked = RankedHand.objects.select_related("hand").get(pk=hand_id)
        pars = ranked.pars or []
        if abs(sum(pars)) > ROUNDING:
            yield f"Hand {slug} has pars that do not add up to nothing."
        rebuilt.follow_resets(before_hand=hand_id)
        standing = rebuilt.enter(change.season_id)
        if ranked.ratings[seat] not in rebuilt.ratings_held:
            yield f"{who} sat down to hand {slug} with another rating than {standing.rating}."
        end = replay(ranked.hand.opening_state(), ranked.hand.actions())
        showing = showings(end, pars, ranked.ratings, ranked.leavers)[seat]
        people = filter(None, ranked.hand.seats.values_list("player", flat=True))
        company = standings.company_of(ranked, rebuilt.player_id, people)
        moved = standings.move(standing, seat, showing, company)
        rebuilt.ratings_held = {standing.rating}
        said = (change.points, change.before, change.after)
        if said != (right := (showing.points, moved.before.rating, moved.after.rating)):
            yield f"{who} has points and ratings {said} for hand {slug}, not {right}."
        elif change.reckoning not in (None, moved.reckoning):
            yield f"{who} has the parts {change.parts} for hand {slug}, not {[*moved.reckoning]}."
    rebuilt.follow_resets()
    for hand_id in changes:
        yield f"{who} has a change of rating for hand number {hand_id}, but no result in it."
    yield from _differences(who, stored, rebuilt.by_season)


def _differences(
    who: str, stored: dict[int, Standing], rebuilt: dict[int, Standing]
) -> Iterator[str]:
    for season in sorted(stored.keys() | rebuilt.keys()):
        for name in FIGURES:
            kept, due = (getattr(each.get(season), name, None) for each in (stored, rebuilt))
            if kept != due:
                yield f"{who}'s standing in season {season} has {name} = {kept}, not {due}."
