"""What a table plays, and how fast. It is a copy, so that no edit disturbs a running hand."""

from dataclasses import dataclass

from game.engine import Phase, Rules
from game.tables.options import Paced

_AUCTION = (Phase.BIDDING, Phase.CALLING, Phase.GRABBING)


@dataclass(frozen=True, slots=True)
class Pace:
    play_ms: int = 20_000
    auction_ms: int = 15_000
    other_ms: int = 8000
    deal_card_ms: int = 300
    bot_pause_ms: int = 1000

    @classmethod
    def of(cls, settings: Paced, **more: int) -> "Pace":
        return cls(
            play_ms=settings.play_s * 1000,
            auction_ms=settings.auction_s * 1000,
            other_ms=settings.other_s * 1000,
            bot_pause_ms=settings.bot_pause_ms,
            **more,
        )

    def clock_ms(self, phase: Phase) -> int:
        if phase is Phase.PLAYING:
            return self.play_ms
        return self.auction_ms if phase in _AUCTION else self.other_ms


@dataclass(frozen=True, slots=True)
class Setup:
    name_zh: str
    name_en: str
    rules: Rules
    pace: Pace = Pace()
    card_counter: bool = True
    experience: int = 0
    bot_level: str = "normal"
    bot_wait_ms: int | None = None  # None: bots never come by themselves
    idle_ms: int = 30_000
    waits_for_the_absent: bool = False  # a lost connection is then no escape
    least_coins: int = 0
