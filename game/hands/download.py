"""All of a player's hands as one file of records."""

import json
from collections.abc import Iterator
from datetime import timedelta

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import downloads
from accounts.auth import throttle
from accounts.models import Player
from accounts.views.common import own_page
from game.hands import download
from game.hands.export import record_of
from game.hands.models import Hand, HandSeat
from game.hands.venues import is_secret

HANDS_AT_ONCE = 100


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


DOWNLOADS = throttle.Limit("own_records", 10, timedelta(hours=1))  # of one account


@own_page
def records(request: HttpRequest, player: Player) -> HttpResponseBase:
    if why := download.why_no_records(player.pk):
        messages.info(request, why)
        return redirect("account")
    throttle.check(request, DOWNLOADS, subject=str(player.pk))
    lines = download.records_of(player.pk, translation.get_language())
    filename = f"ddz-hands-{timezone.localdate()}.jsonl"
    return downloads.streamed(request, lines, filename, "application/jsonl")
