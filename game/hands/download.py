"""Hands as records to save: one hand's, or all of a player's in one file."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import downloads
from accounts.auth import throttle
from accounts.models import Player
from accounts.views.common import own_page
from game.hands.models import Hand, HandSeat
from game.hands.replays import ended_hand
from game.hands.venues import is_secret
from game.records.record import Record

HANDS_AT_ONCE = 20  # about the work of a page, since each part takes one turn
DOWNLOADS = throttle.Limit("own_records", 10, timedelta(hours=1))  # of one account


@require_safe
def one_record(request: HttpRequest, slug: str) -> HttpResponse:
    text = json.dumps(_record(*ended_hand(request, slug)), ensure_ascii=False)
    headers = {"Content-Disposition": f'attachment; filename="ddz-{slug}.json"'}
    return HttpResponse(f"{text}\n", content_type="application/json", headers=headers)


@own_page
def own_records(request: HttpRequest, player: Player) -> HttpResponseBase:
    if why := why_no_records(player.pk):
        messages.info(request, why)
        return redirect("account")
    throttle.check(request, DOWNLOADS, subject=str(player.pk))
    lines = records_of(player.pk, translation.get_language())
    filename = f"ddz-hands-{timezone.localdate()}.jsonl"
    return downloads.streamed(request, lines, filename, "application/jsonl")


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
    ended = Hand.objects.exclude(status=Hand.Status.RUNNING).order_by("pk")
    last = 0
    while ids := list(own.filter(hand__gt=last).values_list("hand", flat=True)[:HANDS_AT_ONCE]):
        # Not prefetched: a hand and its seats would point at each other, and wait to be collected.
        seats = defaultdict(list)
        for seat in HandSeat.objects.filter(hand__in=ids).select_related("player").order_by("seat"):
            seats[seat.hand_id].append(seat)
        hands = (hand for hand in ended.filter(pk__in=ids) if not is_secret(hand))
        with translation.override(language):  # of bots' names; the request has been answered
            lines = [_line(hand, seats[hand.pk]) for hand in hands]
        yield "".join(lines)
        last = ids[-1]


def _line(hand: Hand, seats: list[HandSeat]) -> str:
    record = _record(hand, seats)
    record |= {"id": hand.slug, "started_at": hand.started_at.isoformat(timespec="seconds")}
    return f"{json.dumps(record, ensure_ascii=False)}\n"


def _record(hand: Hand, seats: list[HandSeat]) -> dict[str, Any]:
    start, actions = hand.opening_state(), tuple(hand.actions())
    names = tuple(seat.name for seat in seats)
    return Record(start.rules, start.deal, start.purses, actions, names, hand.proof()).as_dict()
