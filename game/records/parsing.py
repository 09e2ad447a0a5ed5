"""From JSON to a Record. Whether its actions are legal is the engine's business."""

from collections.abc import Callable
from typing import Any

from game.engine import Action, Deal, Do, InvalidRules, Rules
from game.engine.cards import TWO, WILD_CARD, Card, Cards, Rank
from game.engine.rules import HAND_SIZE, Dealing, Mode, Wild
from game.records.fields import Field, InvalidRecord, quoted
from game.records.proofs import checked_proof
from game.records.record import FORMAT, Record

_RULE_READERS: dict[str, Callable[[Field], Any]] = {
    "mode": lambda field: field.one_of(Mode),
    "rate": Field.number,
    "wild": lambda field: field.one_of(Wild),
    "challenge": Field.flag,
    "reveal": Field.flag,
    "four_with_two": Field.flag,
    "loose_wings": Field.flag,
    "super_double": Field.flag,
    "guided_auto": Field.flag,
    "deal": lambda field: field.one_of(Dealing),
    "forced_landlord": Field.flag,
    "farmer_cap": Field.number,
    "landlord_cap": Field.number,
}


def parse_record(value: Any) -> Record:
    """Reads a record, or raises InvalidRecord. A `proof` is kept only if the deal follows it."""
    record = Field(value)
    version = record.required("format")
    if version.number() != FORMAT:
        version.expected(str(FORMAT))
    rules = _rules(record.required("rules"))
    deal = _deal(record, rules)
    balances = record.optional("balances")
    return Record(
        rules,
        deal,
        tuple(map(_purse, balances.by_seat(rules.seats))) if balances else None,
        tuple(parse_action(each, rules) for each in record.required("actions").items()),
        proof=checked_proof(record, rules, deal),
    )


def _rules(field: Field) -> Rules:
    for key in field.entries():
        if key not in _RULE_READERS:
            field.refuse(f"{quoted(key)} is no rule; the keys are {', '.join(_RULE_READERS)}")
    field.required("mode")
    options = {key: _RULE_READERS[key](field.required(key)) for key in field.entries()}
    try:
        return Rules.of(**options)
    except InvalidRules as fault:
        raise InvalidRecord(f"rules.{fault.key}", fault.cause) from None


def _deal(record: Field, rules: Rules) -> Deal:
    dealt_to: dict[Card, str] = {}

    def pile(field: Field, size: int) -> Cards:
        cards = field.cards()
        for card in cards:
            if card == WILD_CARD and card not in rules.deck:
                field.refuse(f'{card} is in the deck only with "wild": "card"')
            if card not in rules.deck:
                field.refuse(f'{card} is not in the deck with "mode": "{rules.mode}"')
            if card in dealt_to:
                field.refuse(f"{card} is dealt twice; it is in {dealt_to[card]} already")
            dealt_to[card] = field.place
        if len(cards) != size:
            field.refuse(f"must have {size} cards, not {len(cards)}")
        return cards

    return Deal(
        tuple(pile(hand, HAND_SIZE) for hand in record.required("hands").by_seat(rules.seats)),
        pile(record.required("bottom"), rules.bottom_size),
        record.required("first").seat(rules.seats),
        _wild_rank(record, rules),
    )


def _wild_rank(record: Field, rules: Rules) -> Rank | None:
    if rules.wild is not Wild.RANK:
        if stray := record.optional("wild_rank"):
            stray.refuse('goes only with the rule "wild": "rank"')
        return None
    field = record.required("wild_rank")
    ranks = field.ranks()
    if len(ranks) != 1 or ranks[0] > TWO:
        field.expected("one rank from 3 to 2")
    return ranks[0]


def _purse(field: Field) -> int:
    return field.number() if field.number() >= 0 else field.expected("0 or more")


def parse_action(field: Field, rules: Rules) -> Action:
    seat, do = field.required("seat").seat(rules.seats), Do(field.required("do").one_of(Do))
    if do is Do.BID:
        return Action(seat, do, points=field.required("points").number())
    if do is Do.PLAY or (do is Do.AUTO and field.optional("cards")):
        named = field.optional("as")
        return Action(seat, do, field.required("cards").cards(), named.ranks() if named else ())
    if do is Do.DOUBLE and (times := field.optional("times")):
        return Action(seat, do, times=times.number())
    if do is Do.AUTOPLAY:
        return Action(seat, do, on=field.required("on").flag())
    if do is Do.REVEAL and (dealt := field.optional("dealt")):
        if not 1 <= dealt.number() <= HAND_SIZE:
            dealt.expected(f"from 1 to {HAND_SIZE}")
        return Action(seat, do, dealt=dealt.number())
    return Action(seat, do)
