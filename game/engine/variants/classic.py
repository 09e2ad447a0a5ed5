from game.engine.actions import Do
from game.engine.stakes import Cause, Factor, bombs_played, spring
from game.engine.state import Phase, Question, State
from game.engine.variants.base import Variant

TOP_BID = 3


def highest_bid(state: State) -> int:
    return max((bid.points for bid in state.events(Do.BID)), default=0)


class Classic(Variant):
    def next_question(self, state: State) -> Question:
        spoken = len(state.answers(Phase.BIDDING))
        if spoken < len(state.rules.seats) and highest_bid(state) < TOP_BID:
            return Question(Phase.BIDDING, (state.rules.seat_after(state.deal.first, spoken),))
        bids = state.events(Do.BID)
        if not bids and not state.rules.forced_landlord:
            return Question(Phase.REDEAL)
        landlord = bids[-1].seat if bids else state.deal.first
        challenge = _challenge_question(state, landlord) if state.rules.challenge else None
        return challenge or Question(Phase.PLAYING, (landlord,), landlord)

    def factors(self, state: State) -> list[Factor]:
        factors = [Factor(Cause.BID, highest_bid(state) or 1)]
        factors += [Factor(Cause.REVEAL, 2) for _ in state.events(Do.REVEAL)]
        if bombs := bombs_played(state):
            factors.append(Factor(Cause.BOMBS, self.bomb_times(bombs)))
        factors += spring(state)
        for event in state.events(Do.CHALLENGE, Do.FOLLOW):
            factors.append(Factor(Cause(event.do), 2, event.seat))
            factors += [Factor(Cause.COUNTER, 2, event.seat) for _ in state.events(Do.COUNTER)]
        return factors

    def bomb_times(self, bombs: int) -> int:
        return 1 << bombs


def _challenge_question(state: State, landlord: int) -> Question | None:
    farmers = state.rules.seats_after(landlord)
    if challenges := state.events(Do.CHALLENGE):
        partner = tuple(farmer for farmer in farmers if farmer != challenges[0].seat)
        has_answered = state.answers(Phase.FOLLOWING)
        return None if has_answered else Question(Phase.FOLLOWING, partner, landlord)
    heard = {e.seat for e in state.answers(Phase.BIDDING) + state.answers(Phase.CHALLENGING)}
    unasked = [farmer for farmer in farmers if farmer not in heard]
    return Question(Phase.CHALLENGING, (unasked[0],), landlord) if unasked else None
