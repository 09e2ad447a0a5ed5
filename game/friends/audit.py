"""Friendships go both ways, and a match agrees with its hands."""

from collections.abc import Iterator

from django.db.models import OuterRef, Subquery

from game.friends import matches
from game.friends.models import Tie
from game.models import HandSeat

_POSSIBLE_ANSWERS: dict[str, tuple[str | None, ...]] = {
    Tie.Kind.ASKED: (None,),
    Tie.Kind.FRIEND: (Tie.Kind.FRIEND,),
    Tie.Kind.BLOCKED: (None, Tie.Kind.BLOCKED),
}


def ties(ids: list[int]) -> Iterator[str]:
    back = Tie.objects.filter(player=OuterRef("other"), other=OuterRef("player")).values("kind")
    rows = Tie.objects.filter(pk__in=ids)
    for tie in rows.annotate(answer=Subquery(back)):
        which = f"The tie from player {tie.player_id} to player {tie.other_id}"
        if tie.answer not in _POSSIBLE_ANSWERS.get(tie.kind, ()):
            yield f"{which} is “{tie.kind}”, but the way back is “{tie.answer or 'none'}”."


def past_matches(ids: list[int]) -> Iterator[str]:
    for match in matches.with_scores().filter(pk__in=ids):
        which = f"The match that began with hand {match.first_hand.slug}"
        if (count := matches.hands_of(match).count()) != match.hands_played:
            yield f"{which} counts {match.hands_played} hands, but has {count}."
        last = HandSeat.objects.filter(hand=match.last_hand_id).values_list("player", flat=True)
        if set(last) != {score.player_id for score in match.scores.all() if not score.has_left}:
            yield f"{which} does not score those who played its last hand."
