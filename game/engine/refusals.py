from enum import StrEnum

from game.engine.moves import Play


class Refusal(StrEnum):
    HAND_OVER = "hand_over"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_NOW = "not_now"
    BID_TOO_LOW = "bid_too_low"
    MUST_LEAD = "must_lead"
    NO_CARDS = "no_cards"
    NOT_HELD = "not_held"
    NO_COMBINATION = "no_combination"
    NO_FOUR_WITH_TWO = "no_four_with_two"
    WRONG_KIND = "wrong_kind"
    TOO_LOW = "too_low"
    AMBIGUOUS = "ambiguous"
    WRONG_STAND_IN = "wrong_stand_in"
    NO_REVEAL = "no_reveal"
    REVEAL_TAKEN = "reveal_taken"
    REVEAL_TOO_LATE = "reveal_too_late"
    NOT_GUIDED = "not_guided"
    NO_SUCH_DOUBLE = "no_such_double"


_EXPLANATIONS = {
    Refusal.HAND_OVER: "the hand is over",
    Refusal.NOT_YOUR_TURN: "this seat is not being asked",
    Refusal.NOT_NOW: "this seat cannot do that now",
    Refusal.BID_TOO_LOW: "a bid must be 1, 2 or 3, and higher than the bid so far",
    Refusal.MUST_LEAD: "the leader cannot pass",
    Refusal.NO_CARDS: "a play needs at least one card",
    Refusal.NOT_HELD: "this seat does not hold those cards",
    Refusal.NO_COMBINATION: "those cards are no combination",
    Refusal.NO_FOUR_WITH_TWO: "four with two is not allowed by these rules",
    Refusal.WRONG_KIND: "the play is not of the same type and size as the last one",
    Refusal.TOO_LOW: "the play does not beat the last one",
    Refusal.AMBIGUOUS: "the wild cards have several legal readings, and none is named",
    Refusal.WRONG_STAND_IN: (
        "each wild card stands for one rank from 3 to 2, "
        "and wild-rank cards played alone for their own"
    ),
    Refusal.NO_REVEAL: "revealing is not allowed by these rules",
    Refusal.REVEAL_TAKEN: "a hand has been revealed already",
    Refusal.REVEAL_TOO_LATE: "it is too late to reveal",
    Refusal.NOT_GUIDED: (
        "cards are chosen for a seat only with guided_auto, in card play, while it is on auto-play"
    ),
    Refusal.NO_SUCH_DOUBLE: "a double is times 2, or with super_double times 4",
}


class IllegalAction(Exception):
    """The action breaks a rule.

    An ambiguous play comes with the `readings` to choose from. One that another rule set would
    allow names that `option`.
    """

    def __init__(self, reason: Refusal, readings: tuple[Play, ...] = (), option: str = "") -> None:
        way_out = f" without {option}" if option and reason is Refusal.NO_COMBINATION else ""
        super().__init__(_EXPLANATIONS[reason] + way_out)
        self.reason = reason
        self.readings = readings
        self.option = option
