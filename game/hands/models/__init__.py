from game.hands.models.career import Career
from game.hands.models.hand import Hand, HandAction, HandSeat

__all__ = ["Career", "Hand", "HandAction", "HandSeat"]
