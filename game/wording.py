"""The engine's codes, in a player's language."""

from django.utils.translation import gettext, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.actions import Do
from game.engine.cards import RANK_NAMES, RANK_OF, WILD_CARD, Card, Rank
from game.engine.combinations import Combination, Kind, Power
from game.engine.refusals import IllegalAction, Refusal
from game.engine.rules import Dealing, Mode, Rules, Wild
from game.engine.settlement import Settlement
from game.engine.stakes import Cause, Limit
from game.engine.state import Event, Phase

KINDS = {
    Kind.SINGLE: pgettext_lazy("combination", "Single"),
    Kind.PAIR: pgettext_lazy("combination", "Pair"),
    Kind.TRIO: pgettext_lazy("combination", "Trio"),
    Kind.TRIO_SINGLE: pgettext_lazy("combination", "Trio with a single"),
    Kind.TRIO_PAIR: pgettext_lazy("combination", "Trio with a pair"),
    Kind.STRAIGHT: pgettext_lazy("combination", "Straight"),
    Kind.PAIR_CHAIN: pgettext_lazy("combination", "Pair chain"),
    Kind.TRIO_CHAIN: pgettext_lazy("combination", "Trio chain"),
    Kind.AEROPLANE_SINGLES: pgettext_lazy("combination", "Aeroplane with singles"),
    Kind.AEROPLANE_PAIRS: pgettext_lazy("combination", "Aeroplane with pairs"),
    Kind.FOUR_SINGLES: pgettext_lazy("combination", "Four with two"),
    Kind.FOUR_PAIRS: pgettext_lazy("combination", "Four with two pairs"),
    Kind.BOMB: pgettext_lazy("combination", "Bomb"),
    Kind.ROCKET: pgettext_lazy("combination", "Rocket"),
}
_WILD_BOMBS = {
    Power.SOFT_BOMB: pgettext_lazy("combination", "Soft bomb"),
    Power.FOUR_WILDS: pgettext_lazy("combination", "Four wilds"),
}

CAUSES = {
    Cause.BID: pgettext_lazy("multiplier", "Bid"),
    Cause.START: pgettext_lazy("multiplier", "Starting multiplier"),
    Cause.GRAB: pgettext_lazy("multiplier", "Grabs"),
    Cause.ONE_JOKER: pgettext_lazy("multiplier", "Bottom joker"),
    Cause.PAIR: pgettext_lazy("multiplier", "Bottom pair"),
    Cause.STRAIGHT: pgettext_lazy("multiplier", "Bottom straight"),
    Cause.FLUSH: pgettext_lazy("multiplier", "Bottom flush"),
    Cause.TRIO: pgettext_lazy("multiplier", "Bottom trio"),
    Cause.STRAIGHT_FLUSH: pgettext_lazy("multiplier", "Bottom straight flush"),
    Cause.BOTH_JOKERS: pgettext_lazy("multiplier", "Both jokers in the bottom"),
    Cause.REVEAL: pgettext_lazy("multiplier", "Reveal"),
    Cause.BOMBS: pgettext_lazy("multiplier", "Bombs"),
    Cause.SPRING: pgettext_lazy("multiplier", "Spring"),
    Cause.ANTI_SPRING: pgettext_lazy("multiplier", "Farmers' spring"),
    Cause.CHALLENGE: pgettext_lazy("multiplier", "Challenge"),
    Cause.FOLLOW: pgettext_lazy("multiplier", "Follow"),
    Cause.COUNTER: pgettext_lazy("multiplier", "Counter"),
    Cause.LANDLORD_DOUBLE: pgettext_lazy("multiplier", "Landlord's double"),
    Cause.DOUBLE: pgettext_lazy("multiplier", "Farmer's double"),
}

# Each takes the name of the seat whose limit it was.
LIMITS = {
    Limit.FARMER_CAP: _("%(name)s reached the farmer's cap."),
    Limit.LANDLORD_CAP: _("%(name)s reached the landlord's cap."),
    Limit.PURSE: _("%(name)s could not pay in full."),
    Limit.LIABILITY: _("%(name)s was on auto-play, and answers for both farmers."),
}

REFUSALS = {
    Refusal.HAND_OVER: _("This hand is over."),
    Refusal.NOT_YOUR_TURN: _("It is not your turn."),
    Refusal.NOT_NOW: _("You cannot do that now."),
    Refusal.BID_TOO_LOW: _("A bid must be higher than the last, and at most 3."),
    Refusal.MUST_LEAD: _("It is your lead, so you must play."),
    Refusal.NO_CARDS: _("Pick the cards to play first."),
    Refusal.NOT_HELD: _("You do not hold those cards."),
    Refusal.NO_COMBINATION: _("Those cards make no combination."),
    Refusal.NO_FOUR_WITH_TWO: _("Four with two is not allowed in this room."),
    Refusal.WRONG_KIND: _("Play the same type and number of cards as the last play, or a bomb."),
    Refusal.TOO_LOW: _("That does not beat the last play."),
    Refusal.AMBIGUOUS: _("Choose what your wild cards stand for."),
    Refusal.WRONG_STAND_IN: _("The wild cards cannot stand for that."),
    Refusal.NO_REVEAL: _("Revealing is not played here."),
    Refusal.REVEAL_TAKEN: _("A hand has been revealed already."),
    Refusal.REVEAL_TOO_LATE: _("It is too late to reveal."),
    Refusal.NOT_GUIDED: _("You cannot do that now."),
    Refusal.NO_SUCH_DOUBLE: _("You cannot do that now."),
}
# By the option that would allow the play: what this table says, and where else to go.
HOUSE_RULES = {
    "four_with_two": (REFUSALS[Refusal.NO_FOUR_WITH_TWO], _("It is allowed in “%(room)s”.")),
    "loose_wings": (
        _("In this room an aeroplane's wings must differ in rank."),
        _("They need not in “%(room)s”."),
    ),
}

CALLS = {
    Do.CALL: pgettext_lazy("call", "Call"),
    Do.GRAB: pgettext_lazy("call", "Grab"),
    Do.DOUBLE: pgettext_lazy("call", "Double"),
    Do.CHALLENGE: pgettext_lazy("call", "Challenge"),
    Do.FOLLOW: pgettext_lazy("call", "Follow"),
    Do.COUNTER: pgettext_lazy("call", "Counter"),
    Do.REVEAL: pgettext_lazy("call", "Reveal"),
}
DECLINES = {
    Phase.BIDDING: pgettext_lazy("call", "No bid"),
    Phase.CALLING: pgettext_lazy("call", "No call"),
    Phase.GRABBING: pgettext_lazy("call", "No grab"),
    Phase.DOUBLING: pgettext_lazy("call", "No double"),
    Phase.CHALLENGING: pgettext_lazy("call", "No challenge"),
    Phase.FOLLOWING: pgettext_lazy("call", "No follow"),
    Phase.PLAYING: pgettext_lazy("call", "Pass"),
}

BOT_LEVELS = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "normal": pgettext_lazy("bot level", "Normal"),
    "master": pgettext_lazy("bot level", "Master"),
}
LADDER_STEPS = BOT_LEVELS | {
    "keen": pgettext_lazy("bot level", "Keen"),
    "seasoned": pgettext_lazy("bot level", "Seasoned"),
    "skilled": pgettext_lazy("bot level", "Skilled"),
    "expert": pgettext_lazy("bot level", "Expert"),
}
BOT_NAMES = (
    pgettext_lazy("bot name", "Abacus"),
    pgettext_lazy("bot name", "Teapot"),
    pgettext_lazy("bot name", "Lantern"),
    pgettext_lazy("bot name", "Dumpling"),
    pgettext_lazy("bot name", "Bamboo"),
    pgettext_lazy("bot name", "Firecracker"),
    pgettext_lazy("bot name", "Gourd"),
    pgettext_lazy("bot name", "Kite"),
    pgettext_lazy("bot name", "Inkstone"),
    pgettext_lazy("bot name", "Millet"),
    pgettext_lazy("bot name", "Walnut"),
    pgettext_lazy("bot name", "Scarecrow"),
)

_SUITED = {
    "S": _("%(rank)s of spades"),
    "H": _("%(rank)s of hearts"),
    "D": _("%(rank)s of diamonds"),
    "C": _("%(rank)s of clubs"),
}
_UNSUITED = {"BJ": _("Small joker"), "RJ": _("Big joker"), WILD_CARD: _("Wild card")}


def rank_name(rank: Rank) -> str:
    code = (*RANK_NAMES, WILD_CARD)[rank]
    return str(_UNSUITED.get(code, code.replace("T", "10")))


def card_name(card: Card) -> str:
    if card in _UNSUITED:
        return str(_UNSUITED[card])
    return _SUITED[card[1]] % {"rank": rank_name(RANK_OF[card])}


def combination_name(combination: Combination) -> str:
    return str(_WILD_BOMBS.get(combination.power) or KINDS[combination.kind])


def bid_name(points: int) -> str:
    return gettext("Bid %(points)d") % {"points": points}


def event_name(event: Event) -> str:
    if play := event.play:
        return " ".join([combination_name(play.combination), *map(rank_name, play.ranks)])
    if event.do is Do.BID:
        return bid_name(event.points)
    if event.do is Do.DOUBLE and event.times > 2:
        return pgettext("call", "Super double")
    if event.do is Do.AUTOPLAY:
        return gettext("Auto-play on") if event.on else gettext("Auto-play off")
    return str(DECLINES[event.phase] if event.do is Do.PASS else CALLS[event.do])


def concession(cards: int) -> str:
    """Says how many cards the farmer need not play."""
    return ngettext("%(count)d card conceded", "%(count)d cards conceded", cards) % {"count": cards}


def winners(settlement: Settlement) -> str:
    """Says which side won a hand that is over."""
    if settlement.landlord_won:
        return gettext("The landlord won")
    return ngettext("The farmer won", "The farmers won", len(settlement.farmers))


def refusal_text(illegal: IllegalAction, room: str = "") -> str:
    """Tells the player why an action was refused, and of a `room` that would allow it."""
    if not illegal.option:
        return str(REFUSALS[illegal.reason])
    rule, way_out = HOUSE_RULES[illegal.option]
    if not room:
        return str(rule)
    return gettext("%(rule)s %(way_out)s") % {"rule": rule, "way_out": way_out % {"room": room}}


def rules_anchor(rules: Rules) -> str:
    """Names the part of the rules page that is about this rule set."""
    if rules.mode is Mode.TWO:
        return rules.mode
    if rules.wild is Wild.NONE and rules.deal is Dealing.CLUMPED:
        return "clumped"
    if rules.wild is Wild.NONE and rules.loose_wings:
        return "loose-wings"
    return rules.mode if rules.wild is Wild.NONE else f"wild-{rules.wild}"


def bot_name(number: int) -> str:
    """Names a bot. Different numbers give different names."""
    lap, index = divmod(number, len(BOT_NAMES))
    return f"{BOT_NAMES[index]} {lap + 1}" if lap else str(BOT_NAMES[index])


def bot_avatar(number: int) -> str:
    return f"bot-{number % len(BOT_NAMES)}"
