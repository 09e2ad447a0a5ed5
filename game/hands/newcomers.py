"""How much of what is won from newcomers counts on the boards. docs/accounts.md has the method.

A new account costs nothing and comes with coins, so anyone can make some and have them lose.
Nothing here moves a coin or touches a level: it only says what the boards leave out.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil, sqrt
from typing import NamedTuple

from accounts.models import Economy, Player
from game.engine import Rules
from game.engine.rules import Dealing, Mode
from game.hands.models import Career, HandSeat

# Who is a regular, and no newcomer.
LEAST_AGE = timedelta(days=3)
LEAST_HANDS = 50
LEAST_WIN_RATE = 0.25
MOST_LOST_PER_HAND = 50  # coins, about what playing earns in tasks and relief

# What honest play may bring. The audit works stored careers out by these, so a change needs a
# migration. tests/bench/funnels.py shows what they do to honest players and to cheats.
SPELL = timedelta(hours=24)
MOST_HANDS = 100  # that count in a spell
COINS_SKILL, COINS_LUCK = 0.5, 4.0  # in stakes
WINS_SKILL, WINS_LUCK = 0.75, 1.1
LARGE_HAND = 3  # stakes; a larger one is no more evidence, so that one huge hand proves nothing
STAKES_IN_A_PURSE = 20
USUAL_TIMES = {Mode.CLASSIC: 10, Mode.HAPPY: 50, Mode.TWO: 7}  # the rate, in a stake


class Result(NamedTuple):
    """A hand between people, with a newcomer among them."""

    at: datetime
    has_won: bool
    coins: int
    experience: int
    stake: int  # what an ordinary such hand is played for; 0 if not for coins


class Uncounted(NamedTuple):
    hands: int = 0
    wins: int = 0
    coins: int = 0
    experience: int = 0


class Spell(NamedTuple):
    """One player's hands with newcomers, added up. A career stores its latest as JSON."""

    began_s: int = 0
    hands: int = 0
    wins: int = 0
    coins: int = 0
    experience: int = 0
    clipped_coins: int = 0
    stakes: int = 0
    squared_stakes: int = 0
    squared_losses: int = 0  # of the clipped

    def is_over(self, now: datetime) -> bool:
        return not self.hands or now.timestamp() >= self.began_s + SPELL.total_seconds()

    def plus(self, result: Result) -> "Spell":
        large = LARGE_HAND * result.stake
        clipped = max(-large, min(result.coins, large))
        return Spell(
            self.began_s if self.hands else int(result.at.timestamp()),
            self.hands + 1,
            self.wins + result.has_won,
            self.coins + result.coins,
            self.experience + result.experience,
            self.clipped_coins + clipped,
            self.stakes + result.stake,
            self.squared_stakes + result.stake**2,
            self.squared_losses + min(clipped, 0) ** 2,
        )

    @property
    def most_coins(self) -> int:
        """The most coins that skill and luck explain."""
        return int(COINS_SKILL * self.stakes + COINS_LUCK * sqrt(self.squared_stakes))

    @property
    def most_unsuspected(self) -> float:
        """Like `most_coins`, but wider for a bold player, who loses large hands too."""
        swings = sqrt(self.squared_stakes + self.squared_losses)
        return COINS_SKILL * self.stakes + COINS_LUCK * swings

    @property
    def is_funnel(self) -> bool:
        """Whether the winning is too steady to be honest, in coins or in hands."""
        most_wins = WINS_SKILL * self.hands + WINS_LUCK * sqrt(self.hands)
        return self.clipped_coins > self.most_unsuspected or self.wins > most_wins

    @property
    def uncounted(self) -> Uncounted:
        """What the boards omit: all of a funnel, else what is past the limits. Never a loss."""
        if self.is_funnel:
            return Uncounted(self.hands, self.wins, max(self.coins, 0), self.experience)
        extra, hands = max(self.hands - MOST_HANDS, 0), max(self.hands, 1)
        most_coins = self.most_coins * (hands - extra) // hands
        return Uncounted(
            extra,
            ceil(self.wins * extra / hands),
            max(self.coins - most_coins, 0),
            self.experience * extra // hands,
        )


def mark_seats(
    seats: Sequence[HandSeat],
    players: Mapping[int, Player],
    careers: Mapping[int, Career],
    rules_for_coins: Rules | None,
    now: datetime,
) -> None:
    """If a newcomer is at the table, set `newcomer_stake` for everyone whom a person opposed.

    Everyone, because a loss makes room in the loser's spell, and so must fill the winner's.
    All go by seat. The players have been paid, and the careers do not have this hand yet.
    """
    if len({seats[seat].has_won for seat in players}) < 2:
        return
    paid = [seat.delta if rules_for_coins else 0 for seat in seats]
    # Coins that do not count raise no stake, or they could be passed on in a dearer room.
    purses = [
        player.coins - paid[seat] - careers[seat].uncounted_coins
        for seat, player in players.items()
        if not is_regular(player, careers[seat], paid[seat], now)
    ]
    if purses:
        stake = 0
        if rules_for_coins:
            stake = stake_of(rules_for_coins, max(min(purses), Economy.current().first_day_coins))
        for seat in players:
            seats[seat].newcomer_stake = stake


def is_regular(player: Player, career: Career, just_won: int, now: datetime) -> bool:
    """Whether the account has been played with, and is not being emptied or used as a pipe."""
    hands, wins = career.hands - career.uncounted_hands, career.wins - career.uncounted_wins
    lost = career.uncounted_coins - career.coins_won - just_won
    return (
        now - player.joined_at >= LEAST_AGE
        and hands >= LEAST_HANDS
        and wins >= LEAST_WIN_RATE * hands
        and lost <= MOST_LOST_PER_HAND * hands
        and player.coins >= career.uncounted_coins
    )


def stake_of(rules: Rules, purse: int) -> int:
    """Estimate what an ordinary hand is played for, against someone with this purse."""
    times = USUAL_TIMES.get(rules.mode, USUAL_TIMES[Mode.CLASSIC])
    if rules.mode is Mode.HAPPY and rules.deal is Dealing.CLUMPED:
        times *= 2  # bombs come in runs
    return max(min(times * rules.rate, purse // STAKES_IN_A_PURSE), 1)


def add_result(career: Career, result: Result) -> int:
    """Judge the spell afresh with this hand. Returns how many more coins now do not count."""
    spell = Spell(**career.spell)
    before = Spell() if spell.is_over(result.at) else spell
    after = before.plus(result)
    more = Uncounted(
        *(new - old for new, old in zip(after.uncounted, before.uncounted, strict=True))
    )
    career.spell = after._asdict()
    career.uncounted_hands += more.hands
    career.uncounted_wins += more.wins
    career.uncounted_coins += more.coins
    career.uncounted_experience += more.experience
    return more.coins
