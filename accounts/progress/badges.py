from dataclasses import dataclass, replace

from accounts.models import Adoption, Player, Voice


@dataclass(frozen=True)
class Badge:
    """What a seat shows of a player, in values that survive a trip through JSON."""

    name: str
    avatar: str
    level: int
    pet: str = ""
    pet_stage: int = 1
    voice: str = Voice.WOMAN.value
    is_program: bool = False


def badge_of(player: Player) -> Badge:
    adoptions = Adoption.objects.select_related("pet")
    companion = adoptions.filter(pk=player.companion_id).first() if player.companion_id else None
    badge = Badge(
        player.nickname,
        player.avatar,
        player.level,
        voice=player.voice,
        is_program=player.is_program,
    )
    return replace(badge, pet=companion.pet.slug, pet_stage=companion.stage) if companion else badge
