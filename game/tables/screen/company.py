"""The talk at a table, and a private table's seats and score."""

from game import wording
from game.tables.fragment import Fragment
from game.tables.play import talk
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Line, Occupant, Stage


class Talk(Fragment, frozen=True):
    template = "talk"
    lines: tuple[Line, ...] = ()
    viewer_id: int | None = None

    @property
    def spoken(self) -> list[tuple[Line, str]]:
        return [(line, talk.words_of(line)) for line in self.lines]


class Gathering(Fragment, frozen=True):
    """A private table while it waits: who is here, and what the host can do about it."""

    template = "gathering"
    seats: tuple[Occupant | None, ...] = ()
    host_id: int | None = None
    is_host: bool = False
    ready_after: int | None = None
    table_to_join: str = ""

    bot_levels = wording.BOT_LEVELS


class Match(Fragment, frozen=True):
    template = "match"
    hand: int = 0
    hands: int = 0


def talk_fragment(scene: Scene) -> Talk:
    lines, me = scene.table.talk, scene.me
    return Talk(lines, me.player_id if me else None) if lines else Talk()


def gathering_fragment(scene: Scene) -> Gathering:
    table, party = scene.table, scene.table.party
    if party is None or table.stage is not Stage.WAITING or scene.is_result:
        return Gathering()
    return Gathering(
        table.seats,
        party.host_id,
        is_host=bool(scene.me and scene.me.player_id == party.host_id),
        ready_after=table.hands_played if scene.is_asked_to_get_ready else None,
        table_to_join=table.id if scene.me is None and not all(table.seats) else "",
    )


def match_fragment(scene: Scene) -> Match:
    party = scene.table.party
    if party is None:
        return Match()
    if scene.is_result:
        return Match(party.hands_played, party.hands)
    return Match(party.hands_played % party.hands + 1, party.hands)
