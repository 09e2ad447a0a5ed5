"""Remembers in a cookie the puzzles whose answers a browser has been shown today.

It outlasts a log-out, so that a hint taken as a guest does not win the same puzzle for an account.
"""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.cookies import cookie_name, private
from game.hands.careers import day_of

MOST_REMEMBERED = 200
_PURPOSE = "spoilers"


def seen_in(request: HttpRequest) -> list[int]:
    text = request.get_signed_cookie(cookie_name(_PURPOSE), None, salt=_today())
    return list(map(int, text.split("."))) if text else []


def remember(request: HttpRequest, response: HttpResponse, puzzle_id: int) -> None:
    if puzzle_id not in (seen := seen_in(request)):
        response.set_signed_cookie(
            cookie_name(_PURPOSE),
            ".".join(map(str, [*seen, puzzle_id][-MOST_REMEMBERED:])),
            salt=_today(),
            **private(timedelta(days=1)),
        )


def _today() -> str:
    return day_of(timezone.now()).isoformat()
