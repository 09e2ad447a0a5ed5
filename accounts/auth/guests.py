"""Guests: full players who have no password, and so live in one browser's session."""

import secrets
from contextlib import suppress
from datetime import datetime

from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone

from accounts.auth import throttle
from accounts.auth.registration import NicknameTaken, open_account
from accounts.languages import reads_chinese
from accounts.models import Player

# No word is longer than five letters, so that six digits still fit after two of them.
_ENGLISH = (
    "Merry Lucky Brave Sunny Jolly Swift Witty Calm Bold Keen Noble Cosy",
    "Plum Lotus Pine Maple Peach Cloud River Moon Star Jade Pearl Melon",
)
_CHINESE = (
    "快乐的 好运的 勇敢的 悠闲的 机灵的 淡定的 爽朗的 勤劳的 潇洒的 厚道的 神气的 爱笑的",
    "青梅 荷花 松果 枫叶 蜜桃 白云 汤圆 月饼 星星 豆包 麦穗 西瓜",
)
_DIGITS_BY_TRY = (2, 3, 4, 5, *(6,) * 20)


def create_guest(now: datetime) -> Player:
    for digits in _DIGITS_BY_TRY:
        with suppress(NicknameTaken):
            return open_account(_random_nickname(digits), password=None, now=now, is_guest=True)
    raise NicknameTaken


def ensure_player(request: HttpRequest) -> Player:
    """Return the player who is logged in, or else log in a new guest. May raise Throttled."""
    if isinstance(request.user, Player):
        return request.user
    throttle.check(request, throttle.NEW_GUESTS)
    guest = create_guest(timezone.now())
    auth.login(request, guest)
    return guest


def _random_nickname(digits: int) -> str:
    words = (secrets.choice(each.split()) for each in (_CHINESE if reads_chinese() else _ENGLISH))
    return f"{''.join(words)}{secrets.randbelow(10**digits):0{digits}}"
