import pytest
from django.db import IntegrityError

from accounts.auth.registration import NicknameTaken, save_with_nickname
from accounts.models import Player
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def test_only_a_nickname_that_another_player_has_is_called_taken():
    alice = make_player("Alice")
    with pytest.raises(NicknameTaken):
        save_with_nickname(Player(), "ＡLICE")
    with pytest.raises(IntegrityError):
        save_with_nickname(Player(coins=-1), "Bob")
    alice.avatar = None
    with pytest.raises(IntegrityError):
        save_with_nickname(alice, "Alice")
