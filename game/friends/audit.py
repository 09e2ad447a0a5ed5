"""Checks for `ddz audit`: friendships go both ways."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import OuterRef, Subquery

from game.audit.checks import Check, Rows
from game.friends.models import Tie

_POSSIBLE_ANSWERS: dict[str, tuple[str | None, ...]] = {
    Tie.Kind.ASKED: (None,),
    Tie.Kind.FRIEND: (Tie.Kind.FRIEND,),
    Tie.Kind.BLOCKED: (None, Tie.Kind.BLOCKED),
}


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Friends", Rows(Tie.objects.all(), 2000), ties)


def ties(ids: list[int]) -> Iterator[str]:
    back = Tie.objects.filter(player=OuterRef("other"), other=OuterRef("player")).values("kind")
    rows = Tie.objects.filter(pk__in=ids)
    for tie in rows.annotate(answer=Subquery(back)):
        which = f"The tie from player {tie.player_id} to player {tie.other_id}"
        if tie.answer not in _POSSIBLE_ANSWERS.get(tie.kind, ()):
            yield f"{which} is “{tie.kind}”, but the way back is “{tie.answer or 'none'}”."
