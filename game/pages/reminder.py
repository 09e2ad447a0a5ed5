"""Whether a guest has built up enough here to be reminded to register."""

from accounts.auth.deletion import WORTH_KEEPING
from accounts.models import Player
from game.study.puzzles.progress import Progress


def is_to_be_reminded(player: Player) -> bool:
    """Whether this is a guest who has something to lose, and has not yet been told."""
    if not player.is_guest or player.was_told_to_register:
        return False
    finished = player.hand_seats.filter(has_won__isnull=False)
    return (
        finished[:WORTH_KEEPING].count() == WORTH_KEEPING
        or player.adoptions.exists()
        or len(Progress(player.pk).solved) >= WORTH_KEEPING
    )


def note_reminded(player_id: int) -> None:
    Player.objects.filter(pk=player_id).update(was_told_to_register=True)
