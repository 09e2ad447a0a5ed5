from functools import partial

import pytest

from accounts.coins import ledger
from accounts.models import Adoption, Pet
from accounts.progress import pets
from accounts.progress.badges import badge_of
from accounts.refusals import Refusal
from tests.accounts.support import NOON, at_once, client_of, fresh, play
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def adopt(player, slug):
    return pets.adopt(player.pk, Pet.objects.get(slug=slug).pk, NOON)


def test_an_adopted_pet_is_paid_for_and_comes_along():
    adopt(player := make_player(), "cat")
    assert (fresh(player).coins, badge_of(fresh(player)).pet) == (4000, "cat")


def test_refusals_cost_nothing():
    player = make_player(coins=999)
    with pytest.raises(Refusal, match="Not enough coins"):
        adopt(player, "cat")
    with pytest.raises(Refusal, match="Unlocks at Level 2"):
        adopt(player, "corgi")
    Pet.objects.update(price=1)
    ledger.hold_purses([player.pk])
    with pytest.raises(ledger.CoinsHeld):
        adopt(player, "cat")
    assert (fresh(player).coins, Adoption.objects.count()) == (999, 0)


def test_a_pet_may_be_free():
    Pet.objects.update(price=0)
    assert adopt(make_player(coins=0), "cat").stage == 1


def test_only_the_chosen_pet_grows():
    player = make_player(experience=30)
    cat, corgi = adopt(player, "cat"), adopt(player, "corgi")
    stages = []
    for wins in (19, 1, 79, 1):
        play(player, win=wins)
        stages.append(badge_of(fresh(player)).pet_stage)
    assert (stages, fresh(cat).wins, fresh(corgi).wins) == ([1, 2, 2, 3], 0, 100)


def test_a_withdrawn_pet_stays_with_its_owner():
    adopt(owner := make_player(), "cat")
    Pet.objects.update(is_offered=False)
    assert [offer.pet.slug for offer in pets.offers(owner)] == ["cat"]
    with pytest.raises(Refusal, match="not on offer"):
        adopt(make_player(), "cat")


def test_the_page_adopts_rests_and_takes_along():
    client, cat = client_of(player := make_player()), Pet.objects.get(slug="cat")
    for pet_id in (cat.pk, 10**30):
        assert "have not adopted" in client.post(f"/pets/{pet_id}/take/", follow=True).text
    assert "Lucky Cat is yours" in client.post(f"/pets/{cat.pk}/adopt/", follow=True).text
    client.post("/pets/rest/")
    assert badge_of(fresh(player)).pet == ""
    assert "With you" in client.post(f"/pets/{cat.pk}/take/", follow=True).text


def test_simultaneous_adoptions_charge_once(transactional_db):
    player = make_player()
    assert len(at_once(*[partial(adopt, player, "cat")] * 5)) == 1
    assert fresh(player).coins == 4000
