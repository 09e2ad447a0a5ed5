"""Every rating is what the player's ranked hands, replayed, add up to."""

from collections.abc import Iterator

from game import engine
from game.audit.snapshots import snapshot
from game.engine.flow import replay
from game.models import Hand, HandSeat
from game.ranked import standings
from game.ranked.models import RankedHand, RatingChange, Standing
from game.ranked.rating import showings

FIGURES = ("rating", "weight", "hands", "best")
ROUNDING = 0.02  # of three pars that add up to nothing


def findings(ids: list[int]) -> Iterator[str]:
    """For one player at a time, whose figures and hands are read at one moment."""
    for player_id in ids:
        played = HandSeat.objects.filter(
            player=player_id,
            player__deleted_at=None,
            hand__ranked__isnull=False,
            hand__status=Hand.Status.FINISHED,
        )
        with snapshot():
            seats = list(played.values_list("hand", "hand__slug", "seat").order_by("hand"))
            changes = {c.hand_id: c for c in RatingChange.objects.filter(player=player_id)}
            stored = {s.season_id: s for s in Standing.objects.filter(player=player_id)}
        try:
            yield from _faults(player_id, seats, changes, stored)
        except (AttributeError, LookupError, TypeError, ValueError, engine.IllegalAction) as error:
            yield f"Player {player_id}'s rating cannot be worked out ({type(error).__name__})."


def _faults(
    player_id: int,
    seats: list[tuple[int, str, int]],
    changes: dict[int, RatingChange],
    stored: dict[int, Standing],
) -> Iterator[str]:
    who, rebuilt = f"Player {player_id}", {}
    standing: Standing | None = None
    for hand_id, slug, seat in seats:
        if (change := changes.pop(hand_id, None)) is None:
            yield f"{who} has no change of rating for ranked hand {slug}."
            continue
        ranked = RankedHand.objects.select_related("hand").get(pk=hand_id)
        pars = ranked.pars or []
        if abs(sum(pars)) > ROUNDING:
            yield f"Hand {slug} has pars that do not add up to nothing."
        last = standing.rated if standing else None
        standing = standings.carried_into(change.season_id, player_id, standing)
        rebuilt[standing.season_id] = standing
        # A season may have ended while the hand ran.
        if ranked.ratings[seat] not in (standing.rating, last and last.rating):
            yield f"{who} sat down to hand {slug} with another rating than {standing.rating}."
        end = replay(ranked.hand.opening_state(), ranked.hand.actions())
        moved = standings.move(
            standing, seat, showings(end, pars, ranked.ratings, ranked.leavers)[seat]
        )
        said = (change.points, change.before, change.after)
        if said != (right := (moved.showing.points, moved.before.rating, moved.after.rating)):
            yield f"{who} has points and ratings {said} for hand {slug}, not {right}."
    for hand_id in changes:
        yield f"{who} has a change of rating for hand number {hand_id}, but no result in it."
    for season in sorted(stored.keys() | rebuilt.keys()):
        for name in FIGURES:
            kept, due = (getattr(each.get(season), name, None) for each in (stored, rebuilt))
            if kept != due:
                yield f"{who}'s standing in season {season} has {name} = {kept}, not {due}."
