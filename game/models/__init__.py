from game.models.career import Career
from game.models.hand import Hand, HandAction, HandSeat
from game.models.room import Room

__all__ = ["Career", "Hand", "HandAction", "HandSeat", "Room"]
