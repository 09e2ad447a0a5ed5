"""A table at one moment, as immutable values that threads can share.

These are stored as JSON, so a new field needs a default, and any other change a migration.
"""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Raw, Struct, field, json

from accounts.progress.badges import Badge
from game import engine, wording
from game.characters import character_of
from game.engine.dealing import commitment
from game.tables.state.absence import Absence, Presence
from game.tables.state.setup import Setup

_NOTHING = Raw(b"null")


class Stage(StrEnum):
    WAITING = "waiting"  # before the first hand, and between hands
    SHUFFLING = "shuffling"
    PLAYING = "playing"
    CLOSED = "closed"


class Closure(StrEnum):
    EMPTY = "empty"
    UNANSWERED = "unanswered"
    VOID = "void"
    SWITCHED_OFF = "room_closed"  # by an operator; stored tables have this value
    PLAYED_OUT = "played_out"
    MAINTENANCE = "maintenance"


class Occupant(Struct, frozen=True):
    """A person, or with no `player_id`, a bot."""

    player_id: int | None
    badge: Badge
    bot_level: str = ""
    bot_number: int = 0
    tally: int = 0  # coins where they are played for, elsewhere the running score
    ready_since_ms: int | None = None
    randomness: str | None = None  # for the table's `next_seed`
    presence: Presence = Presence()
    absence: Absence = Absence()
    starts_on_autoplay: bool = False
    avoids: tuple[int, ...] = ()  # until the next deal: the people of a table that was changed
    has_put_result_away: bool = False  # without yet asking for the next hand
    rated: tuple[int, int] | None = None  # a rating and its weight, for a venue that shows them

    @property
    def name(self) -> str:
        return self.badge.name if self.player_id else wording.bot_name(self.bot_number)

    @property
    def is_human(self) -> bool:
        """Say whether this is neither a bot nor a player's program, which sits as people do."""
        return bool(self.player_id) and not self.badge.is_program

    @property
    def label(self) -> str:
        """Name the occupant for a shuffle proof; unlike a nickname, this never changes."""
        return f"player:{self.player_id}" if self.player_id else "bot"

    @property
    def identity(self) -> "Occupant":
        """Keep only who this is, so that what shows no more than that does not keep changing."""
        return Occupant(self.player_id, self.badge, self.bot_level, self.bot_number)

    @classmethod
    def bot(cls, level: str, number: int, tally: int = 0) -> "Occupant":
        badge = Badge("", wording.bot_avatar(number), 0, voice=character_of(number).voice)
        return cls(None, badge, level, number, tally, ready_since_ms=0)


class Outcome(Struct, frozen=True):
    """One line of the result panel. It outlasts the occupant's stay."""

    occupant: Occupant
    experience: int = 0
    level_before: int = 0
    total_experience: int | None = None  # with this hand's, at a table that gives any


class Line(Struct, frozen=True):
    """Something said at the table: a phrase's key, or typed text."""

    number: int
    at_ms: int
    seat: int | None  # None for someone on the bench
    player_id: int
    name: str
    phrase: str = ""
    text: str = ""
    at_seat: int | None = None  # for something that is thrown
    bot_number: int | None = None  # for a bot, whose `player_id` is 0
    unheard_by: tuple[int, ...] = ()  # those with a block between them and the speaker

    @property
    def speaker(self) -> str:
        return self.name if self.bot_number is None else wording.bot_name(self.bot_number)


class Arrangement(Struct, frozen=True, kw_only=True):
    """All about a table that a move does not change."""

    venue: str  # the slug of one of game.tables.venues
    setup: Setup
    room_id: int | None = None
    tournament_slug: str | None = None
    venue_state: Raw = _NOTHING  # JSON that only the venue reads
    stage: Stage = Stage.WAITING
    since_ms: int  # the start of this stage
    seats: tuple[Occupant | None, ...] = (None, None, None)
    # People who wait for a seat. Each has a claim and may talk, but sees what a spectator sees.
    bench: tuple[Occupant, ...] = ()
    # Each process with a viewer, and who is connected to it: see `presence.link_for`.
    links: dict[str, tuple[int, ...]] = field(default_factory=dict)
    next_seed: str = ""  # secret, and dealt from only once
    redeals: int = 0  # in a row
    unanswered_redeals: int = 0
    hands_played: int = 0
    outcomes: tuple[Outcome, ...] = ()
    closure: Closure | None = None
    talk: tuple[Line, ...] = ()


class LiveHand(Struct, frozen=True):
    id: int
    slug: str
    state: engine.State
    action_count: int
    asked_ms: int  # when the clock started on the open question

    @property
    def question(self) -> str:
        """Name the open question, so that a repeated or late command answers nothing."""
        return f"{self.slug}.{self.state.question}"

    def autoplay_switch(self, seat: int) -> str:
        """Name a seat's next switch of auto-play, so that a repeated one does nothing."""
        return f"{self.slug}.{self.autoplay_switches(seat)}"

    def autoplay_switches(self, seat: int) -> int:
        return sum(event.seat == seat for event in self.state.events(engine.Do.AUTOPLAY))


class Table(Arrangement, frozen=True, kw_only=True):
    id: str
    version: int = 0
    hand: LiveHand | None = None  # the running one, or the one whose result is up

    @property
    def running_hand(self) -> LiveHand | None:
        return self.hand if self.stage is Stage.PLAYING else None

    def commitment_for(self, seat: int) -> str:
        """Bind the next seed and this seat. The others are blank, as they may yet change."""
        labels = [who.label if who and at == seat else "" for at, who in enumerate(self.seats)]
        return commitment(self.next_seed, labels)

    def occupants(self) -> Iterator[tuple[int, Occupant]]:
        return ((seat, occupant) for seat, occupant in enumerate(self.seats) if occupant)

    def people(self) -> list[tuple[int, Occupant]]:
        return [(seat, who) for seat, who in enumerate(self.seats) if who and who.player_id]

    def lone_person(self) -> tuple[int, Occupant]:
        return self.people()[0]

    def occupant(self, seat: int) -> Occupant:
        occupant = self.seats[seat]
        assert occupant, f"seat {seat} is empty"
        return occupant

    def seat_of(self, player_id: int | None) -> int | None:
        for seat, who in enumerate(self.seats):
            if who and player_id and who.player_id == player_id:
                return seat
        return None

    def on_bench(self, player_id: int | None) -> Occupant | None:
        return next((who for who in self.bench if who.player_id == player_id), None)

    def company(self) -> list[Occupant]:
        """List the people who have a claim on the table: the seated, and then the bench."""
        return [*(who for _, who in self.people()), *self.bench]

    def processes_of(self, player_id: int | None) -> list[str]:
        """List the processes to which a player is connected, as far as `links` names players."""
        return [process_id for process_id, players in self.links.items() if player_id in players]

    def has(self, player_id: int | None) -> bool:
        return self.seat_of(player_id) is not None or self.on_bench(player_id) is not None


def as_venue_state(state: Struct) -> Raw:
    return Raw(json.encode(state))
