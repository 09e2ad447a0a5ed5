from dataclasses import dataclass

from accounts.models import Adoption, Player


@dataclass(frozen=True)
class Badge:
    """What a seat shows of a player, in values that survive a trip through JSON."""

    name: str
    avatar: str
    level: int
    pet: str = ""
    pet_stage: int = 1


def badge_of(player: Player) -> Badge:
    """Takes one query if the player has a pet, else none."""
    adoptions = Adoption.objects.select_related("pet")
    companion = adoptions.filter(pk=player.companion_id).first() if player.companion_id else None
    if companion is None:
        return Badge(player.nickname, player.avatar, player.level)
    return Badge(player.nickname, player.avatar, player.level, companion.pet.slug, companion.stage)
