from game.engine.actions import Do
from game.engine.stakes import Bill, Cause, Factor, Limit, bottom_bonus, spring
from game.engine.state import Phase, Question, State
from game.engine.variants.base import Variant

STARTING_MULTIPLIER = 3
REVEAL_TIMES_UP_TO = {5: 8, 10: 6, 15: 4}  # cards dealt


class Happy(Variant):
    has_timed_deal = True
    shows_face_up_card = False

    def next_question(self, state: State) -> Question:
        revealers = [event.seat for event in state.events(Do.REVEAL) if event.dealt]
        if not revealers and (question := _auction_question(state)):
            return question
        landlord = revealers[0] if revealers else state.events(Do.CALL, Do.GRAB)[-1].seat
        chosen = {event.seat for event in state.answers(Phase.DOUBLING)}
        if undecided := tuple(seat for seat in state.rules.seats if seat not in chosen):
            return Question(Phase.DOUBLING, undecided, landlord)
        return Question(Phase.PLAYING, (landlord,), landlord)

    def factors(self, state: State) -> list[Factor]:
        factors = [Factor(Cause.START, STARTING_MULTIPLIER)]
        if grabs := len(state.events(Do.GRAB)):
            factors.append(Factor(Cause.GRAB, 2**grabs))
        for event in state.events(Do.REVEAL):
            factors.append(Factor(Cause.REVEAL, self.reveal_times(event.dealt) or 2))
        if state.landlord is not None and (bonus := bottom_bonus(state.deal.bottom)):
            factors.append(bonus)
        if (bomb_times := _bomb_times(state)) > 1:
            factors.append(Factor(Cause.BOMBS, bomb_times))
        factors += spring(state)
        return factors + [
            Factor(Cause.LANDLORD_DOUBLE, event.times)
            if event.seat == state.landlord
            else Factor(Cause.DOUBLE, event.times, event.seat)
            for event in state.events(Do.DOUBLE)
        ]

    def apply_limits(self, state: State, bill: Bill) -> None:
        rules, purses = state.rules, state.purses
        assert rules.farmer_cap is not None
        assert rules.landlord_cap is not None
        for farmer in bill.farmers:
            bill.limit_farmer(farmer, rules.rate * rules.farmer_cap, Limit.FARMER_CAP)
        # The landlord's total is split only once, so a purse that is the tighter limit wins.
        cap = rules.rate * rules.landlord_cap
        if bill.landlord_won or not purses or cap <= purses[bill.landlord]:
            bill.limit_landlord(cap, Limit.LANDLORD_CAP)
        bill.limit_to_purses(purses)

    def stars(self, times: tuple[int, ...], winners: tuple[int, ...]) -> tuple[int, ...]:
        earned = [1 + (multiplier > 12) + (multiplier > 96) for multiplier in times]
        return tuple(stars if seat in winners else 0 for seat, stars in enumerate(earned))

    def reveal_times(self, dealt: int) -> int | None:
        open_offers = [times for most, times in REVEAL_TIMES_UP_TO.items() if 0 < dealt <= most]
        return max(open_offers, default=None)


def _auction_question(state: State) -> Question | None:
    calls = state.answers(Phase.CALLING)
    if not calls or calls[-1].do is not Do.CALL:
        if len(calls) == len(state.rules.seats):
            return Question(Phase.REDEAL)
        return Question(Phase.CALLING, (state.rules.seat_after(state.deal.first, len(calls)),))
    caller = calls[-1].seat
    passed = {event.seat for event in calls[:-1]}
    order = [seat for seat in state.rules.seats_after(caller) if seat not in passed]
    if state.events(Do.GRAB):
        order.append(caller)
    unasked = order[len(state.answers(Phase.GRABBING)) :]
    return Question(Phase.GRABBING, (unasked[0],)) if unasked else None


def _bomb_times(state: State) -> int:
    """Multiplies the bombs' worths. A bomb that beats a bomb is worth twice that one."""
    total, worth, last_player = 1, 1, None
    for event in state.history:
        if event.play:
            is_lead = event.seat == last_player
            worth = (2 if is_lead else worth * 2) if event.play.combination.power else 1
            total *= worth
            last_player = event.seat
    return total
