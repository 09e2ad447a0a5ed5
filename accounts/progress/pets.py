"""Adopting pets, and choosing the one that sits by the seat."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.coins import ledger
from accounts.models import Adoption, Pet, Player, Reason
from accounts.refusals import Refusal


@dataclass(frozen=True)
class Offer:
    pet: Pet
    adoption: Adoption | None
    is_unlocked: bool
    coins_short: int


def offers(player: Player | None) -> list[Offer]:
    """List the pets on offer, and any withdrawn ones that the player already has."""
    own = {adoption.pet_id: adoption for adoption in player.adoptions.all()} if player else {}
    level, coins = (player.level, player.coins) if player else (1, 0)
    return [
        Offer(pet, own.get(pet.pk), pet.least_level <= level, max(pet.price - coins, 0))
        for pet in Pet.objects.filter(Q(is_offered=True) | Q(pk__in=own))
    ]


@transaction.atomic
def adopt(player_id: int, pet_id: int, now: datetime) -> Adoption:
    """Buy a pet, which comes along at once."""
    player = ledger.lock_open_account(player_id)
    pet = Pet.objects.filter(pk=pet_id, is_offered=True).first()
    if pet is None:
        raise Refusal(_("That pet is not on offer."))
    if player.adoptions.filter(pet=pet).exists():
        raise Refusal(_("You have already adopted that pet."))
    pet.demand_level(player.level)
    if pet.price:
        ledger.transfer(
            source_id=player_id,
            target_id=None,
            amount=pet.price,
            reason=Reason.PET,
            key=f"pet:{player_id}:{pet.pk}",
            reference=pet.reference,
            now=now,
        )
    player.companion = adoption = player.adoptions.create(pet=pet, adopted_at=now)
    player.save(update_fields=["companion"])
    return adoption


@transaction.atomic
def take_along(player_id: int, pet_id: int) -> Adoption:
    player = ledger.lock_open_account(player_id)
    player.companion = adoption = player.adoptions.filter(pet__pk=pet_id).first()
    if adoption is None:
        raise Refusal(_("You have not adopted that pet."))
    player.save(update_fields=["companion"])
    return adoption


def leave_at_home(player_id: int) -> None:
    Player.objects.filter(pk=player_id).update(companion=None)
