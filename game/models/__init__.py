from game.models.hand import Hand, HandAction, HandSeat, Venue
from game.models.room import Room

__all__ = ["Hand", "HandAction", "HandSeat", "Room", "Venue"]
