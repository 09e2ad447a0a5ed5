from game.engine.stakes import Adjustment, Bill, Limit
from game.engine.state import State
from game.engine.variants.classic import Classic


class Tournament(Classic):
    timeouts_to_autoplay = 1

    def bomb_times(self, bombs: int) -> int:
        return 1 + bombs

    def apply_limits(self, state: State, bill: Bill) -> None:
        """Has a lone farmer on auto-play answer for the partner. Points have no other limit."""
        away = [farmer for farmer in bill.amounts if state.autoplay[farmer]]
        if len(away) == 1 and len(state.hands[away[0]]) > 1:
            total = sum(bill.amounts.values())
            for farmer in bill.amounts:
                settles_all = (farmer in away) == bill.landlord_won
                bill.amounts[farmer] = total if settles_all else 0
            bill.adjustments.append(Adjustment(Limit.LIABILITY, away[0]))
