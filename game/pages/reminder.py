"""What a player has built up here: whether a guest would miss it, and a copy of the hands."""

import json
from collections.abc import Iterator

from django.db.models import Prefetch
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Player
from game.hands.export import record_of
from game.hands.models import Hand, HandSeat
from game.study.puzzles.progress import Progress
from game.tables.venues import is_secret

WORTH_KEEPING = 10  # finished hands, or solved puzzles
HANDS_AT_ONCE = 100


def is_to_be_reminded(player: Player) -> bool:
    """Whether this is a guest who has something to lose, and has not yet been told."""
    if not player.is_guest or player.was_told_to_register:
        return False
    finished = player.hand_seats.filter(has_won__isnull=False)
    return (
        finished[:WORTH_KEEPING].count() == WORTH_KEEPING
        or player.adoptions.exists()
        or len(Progress(player.pk).solved) >= WORTH_KEEPING
    )


def note_reminded(player_id: int) -> None:
    Player.objects.filter(pk=player_id).update(was_told_to_register=True)


def why_no_records(player_id: int) -> str | None:
    ended = Hand.objects.filter(seats__player=player_id, ended_at__isnull=False)
    if not ended.exists():
        return _("No finished hands yet.")
    if all(map(is_secret, ended.iterator(HANDS_AT_ONCE))):
        return _("Others have yet to play this deal. Its record can be saved once the day is over.")
    return None


def records_of(player_id: int, language: str | None) -> Iterator[str]:
    """Yield a line for each hand that is no secret, oldest first, a short query at a time."""
    own = HandSeat.objects.filter(player=player_id).order_by("hand_id")
    seats = Prefetch("seats", HandSeat.objects.select_related("player").order_by("seat"))
    ended = Hand.objects.exclude(status=Hand.Status.RUNNING).prefetch_related(seats).order_by("pk")
    last = 0
    while ids := list(own.filter(hand__gt=last).values_list("hand", flat=True)[:HANDS_AT_ONCE]):
        with translation.override(language):  # of bots' names; the request has been answered
            lines = [_line(hand) for hand in ended.filter(pk__in=ids) if not is_secret(hand)]
        yield "".join(lines)
        last = ids[-1]


def _line(hand: Hand) -> str:
    record = record_of(hand, list(hand.seats.all())).as_dict()
    record |= {"id": hand.slug, "started_at": hand.started_at.isoformat(timespec="seconds")}
    return f"{json.dumps(record, ensure_ascii=False)}\n"
