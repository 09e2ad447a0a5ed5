from game.engine.actions import Do
from game.engine.stakes import Cause, Factor, bombs_played, bottom_bonus, spring
from game.engine.state import Phase, Question, State
from game.engine.variants.base import Variant

GRAB_TIMES = (1, 2, 4, 5, 6)  # by the number of grabs
MOST_GRABS = len(GRAB_TIMES) - 1


class Two(Variant):
    concedes_cards = True

    def next_question(self, state: State) -> Question:
        rules, first = state.rules, state.deal.first
        calls, grabs = state.answers(Phase.CALLING), state.answers(Phase.GRABBING)
        claims = state.events(Do.CALL, Do.GRAB)
        if not claims and len(calls) < len(rules.seats):
            return Question(Phase.CALLING, (rules.seat_after(first, len(calls)),))
        if not claims and not rules.forced_landlord:
            return Question(Phase.REDEAL)
        landlord = claims[-1].seat if claims else first
        has_anyone_declined = any(event.do is Do.PASS for event in calls + grabs)
        if has_anyone_declined or len(grabs) == MOST_GRABS:
            return Question(Phase.PLAYING, (landlord,), landlord)
        return Question(Phase.GRABBING, (rules.seat_after(landlord),))

    def conceded(self, state: State) -> int:
        return len(state.events(Do.GRAB))

    def factors(self, state: State) -> list[Factor]:
        factors = []
        if grabs := len(state.events(Do.GRAB)):
            factors.append(Factor(Cause.GRAB, GRAB_TIMES[grabs]))
        if state.landlord is not None and (bonus := bottom_bonus(state.deal.bottom)):
            factors.append(bonus)
        if bombs := bombs_played(state):
            factors.append(Factor(Cause.BOMBS, 2**bombs))
        return factors + spring(state)
