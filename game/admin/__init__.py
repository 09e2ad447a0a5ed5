from game.admin import (
    contests,
    economy,
    hands,
    maintenance,
    pairs,
    players,
    practice,
    reports,
    rooms,
)

__all__ = [
    "contests",
    "economy",
    "hands",
    "maintenance",
    "pairs",
    "players",
    "practice",
    "reports",
    "rooms",
]
