import itertools

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client
from django.utils import timezone

from accounts.coins import ledger
from accounts.models import Player, Reason

_numbers = itertools.count(1)


class QuickHasher(PBKDF2PasswordHasher):
    """The site's own algorithm, so that a real server can verify what a test has stored."""

    iterations = 1


def make_player(nickname=None, *, coins=5000, experience=0, password=None, **fields):
    player = Player(experience=experience, **fields)
    player.set_nickname(nickname or f"Player{next(_numbers)}")
    player.set_password(password)
    player.save()
    if coins:
        ledger.transfer(
            source_id=None,
            target_id=player.pk,
            amount=coins,
            reason=Reason.GRANT,
            key=f"grant:{player.pk}",
            now=timezone.now(),
        )
    player.refresh_from_db()
    return player


def client_of(player, **options):
    client = Client(**options)
    client.force_login(player)
    return client


def session_of(player):
    """The key of a new session, in which the player is logged in."""
    return client_of(player).cookies[settings.SESSION_COOKIE_NAME].value
