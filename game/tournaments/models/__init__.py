from game.tournaments.models.event import Event, Stage
from game.tournaments.models.medals import Medals
from game.tournaments.models.tournament import Entry, Seat, Tournament

__all__ = ["Entry", "Event", "Medals", "Seat", "Stage", "Tournament"]
