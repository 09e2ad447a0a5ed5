"""The hands that anyone may learn from, as records that say nothing of who played them."""

from collections import defaultdict
from collections.abc import Iterator

from game.engine import Action
from game.hands import venues
from game.hands.models import Hand, HandAction
from game.records.record import Record

HANDS_AT_ONCE = 200


def public_records() -> Iterator[Record]:
    """Yield the finished hands that are public and no secret, oldest first, a batch at a time.

    A record has no proof, which holds the players' numbers, and no purses, which would tell them.
    """
    public = Hand.objects.filter(
        status=Hand.Status.FINISHED, venue__in=venues.where(is_public=True)
    ).order_by("pk")
    last = 0
    while hands := list(public.filter(pk__gt=last)[:HANDS_AT_ONCE]):
        rows = HandAction.objects.filter(hand__in=hands).order_by("hand_id", "number")
        actions = defaultdict(list)
        for hand_id, entry in rows.values_list("hand", "entry"):
            actions[hand_id].append(Action.from_dict(entry))
        for hand in hands:
            if not venues.is_secret(hand):
                opening = hand.opening_state()
                yield Record(opening.rules, opening.deal, None, tuple(actions[hand.pk]))
        last = hands[-1].pk
