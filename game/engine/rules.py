from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple, Self

from game.engine.cards import DECK, WILD_CARD, Cards

HAND_SIZE = 17


class Mode(StrEnum):
    CLASSIC = "classic"
    HAPPY = "happy"
    TOURNAMENT = "tournament"
    TWO = "two"


class Wild(StrEnum):
    NONE = "none"
    CARD = "card"
    RANK = "rank"


class Dealing(StrEnum):
    EVEN = "even"
    CLUMPED = "clumped"


class Shape(NamedTuple):
    """How many play, and with which cards. Those that nobody is dealt or takes are set aside."""

    seats: tuple[int, ...]
    deck: Cards
    bottom_size: int


_PLAIN = Shape((0, 1, 2), DECK, 3)
_WITH_WILD_CARD = Shape((0, 1, 2), (*DECK, WILD_CARD), 4)
_FOR_TWO = Shape((0, 1), tuple(card for card in DECK if card[0] not in "34"), 3)


class InvalidRules(ValueError):
    """A rule has an impossible value, or does not go with the others. `key` names it."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key} {cause}")
        self.key = key
        self.cause = cause


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set. `Rules.of` fills in the defaults of a mode."""

    mode: Mode
    rate: int
    wild: Wild
    challenge: bool
    reveal: bool
    four_with_two: bool
    forced_landlord: bool
    farmer_cap: int | None
    landlord_cap: int | None
    # Tables, hands and records from before these options lack them.
    loose_wings: bool = False
    super_double: bool = False
    guided_auto: bool = False
    deal: Dealing = Dealing.EVEN

    @classmethod
    def of(
        cls, mode: str, *, wild: str = Wild.NONE, deal: str = Dealing.EVEN, **options: Any
    ) -> Self:
        is_happy = mode == Mode.HAPPY
        defaults: dict[str, Any] = {
            "rate": 1,
            "challenge": mode == Mode.CLASSIC,
            "reveal": mode not in (Mode.TOURNAMENT, Mode.TWO),
            "four_with_two": False,
            "forced_landlord": False,
            "farmer_cap": 200 if is_happy else None,
            "landlord_cap": 400 if is_happy else None,
        }
        return cls(mode=Mode(mode), wild=Wild(wild), deal=Dealing(deal), **defaults | options)

    def __post_init__(self) -> None:
        if self.rate < 1:
            raise InvalidRules("rate", "must be at least 1")
        is_happy = self.mode is Mode.HAPPY
        for key, cap in (("farmer_cap", self.farmer_cap), ("landlord_cap", self.landlord_cap)):
            if is_happy and (cap is None or cap < 1):
                raise InvalidRules(key, "must be at least 1")
            if not is_happy and cap is not None:
                raise InvalidRules(key, "goes with happy rules only")
        if is_happy and self.wild is Wild.CARD:
            raise InvalidRules("wild", "cannot be card with happy rules")
        if self.super_double and not is_happy:
            raise InvalidRules("super_double", "goes with happy rules only")
        for key in ("challenge", "forced_landlord"):
            if is_happy and getattr(self, key):
                raise InvalidRules(key, "does not go with happy rules")
        if self.mode is Mode.TWO:
            self._refuse_what_two_lack()

    def _refuse_what_two_lack(self) -> None:
        lacked = {
            "challenge": self.challenge,
            "reveal": self.reveal,
            "wild": self.wild is not Wild.NONE,
            "deal": self.deal is not Dealing.EVEN,
        }
        for key, is_on in lacked.items():
            if is_on:
                raise InvalidRules(key, "does not go with the two-player game")

    @property
    def shape(self) -> Shape:
        if self.mode is Mode.TWO:
            return _FOR_TWO
        return _WITH_WILD_CARD if self.wild is Wild.CARD else _PLAIN

    @property
    def seats(self) -> tuple[int, ...]:
        return self.shape.seats

    @property
    def deck(self) -> Cards:
        return self.shape.deck

    @property
    def doubles(self) -> tuple[int, ...]:
        """Lists what a double may multiply by."""
        return (2, 4) if self.super_double else (2,)

    @property
    def bottom_size(self) -> int:
        return self.shape.bottom_size

    @property
    def aside_size(self) -> int:
        return len(self.deck) - HAND_SIZE * len(self.seats) - self.bottom_size

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % len(self.seats)

    def seats_after(self, seat: int) -> tuple[int, ...]:
        """Lists the other seats, in the order of play."""
        seats = self.seats
        return seats[seat + 1 :] + seats[:seat]

    def as_dict(self) -> dict[str, Any]:
        """Writes the rules as a record has them; `Rules.of(**rules.as_dict())` reads them back.

        A later option is left out while it is off, so that earlier releases can read the record.
        """
        return {
            field.name: str(value) if isinstance(value, StrEnum) else value
            for field in fields(self)
            if (value := getattr(self, field.name)) not in (None, field.default)
        }
