import pytest

from accounts.models import Pet
from accounts.progress import pets
from game.pages import home
from tests.accounts.support import NOON, client_of
from tests.support.hands import store_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def is_reminded(client):
    return "register-reminder" in client.get("/").text


def test_a_guest_with_something_to_lose_is_reminded_once(monkeypatch):
    monkeypatch.setattr(home, "WORTH_KEEPING", 2)
    guest, member = make_player(is_guest=True), make_player()
    client = client_of(guest)
    store_hand([guest, member], venue="private")
    assert not is_reminded(client)
    store_hand([guest, member], venue="private")
    assert (is_reminded(client), is_reminded(client_of(member))) == (True, False)
    client.post("/account/reminded/")
    assert not is_reminded(client_of(guest))


def test_a_pet_is_something_to_lose():
    guest = make_player(is_guest=True)
    pets.adopt(guest.pk, Pet.objects.first().pk, NOON)
    assert home.is_to_be_reminded(guest)
