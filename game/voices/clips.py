"""The clips that a seat speaks, by their names in lines.toml."""

from game.engine.actions import Do
from game.engine.cards import RANK_NAMES
from game.engine.combinations import Kind, Power
from game.engine.state import Event, Phase

_NAMED_BY_RANK = (Kind.SINGLE, Kind.PAIR, Kind.TRIO)
_WILD_BOMBS = {Power.SOFT_BOMB: "soft_bomb", Power.FOUR_WILDS: "four_wilds"}


def clips_of(event: Event, cards_left: int = 0, conceded: int = 0) -> list[str]:
    """Name an event's clips.

    Give `cards_left` when so few are to go that the table is warned, and the cards `conceded` by a
    grab or to that player, who then holds more than are to go.
    """
    if event.do is Do.AUTOPLAY:
        return []
    if cards_left:
        return [_clip_of(event), f"{'to-go' if conceded else 'left'}-{cards_left}"]
    return [_clip_of(event), f"concede-{conceded}"] if conceded else [_clip_of(event)]


def _clip_of(event: Event) -> str:
    if event.play:
        kind, rank, _size, power = event.play.combination
        if kind in _NAMED_BY_RANK:
            return f"{kind}-{RANK_NAMES[rank]}"
        return _WILD_BOMBS.get(power, kind)
    if event.do is Do.PASS:
        return "pass" if event.phase is Phase.PLAYING else f"no-{event.phase}"
    if event.do is Do.BID:
        return f"bid-{event.points}"
    return "super_double" if event.do is Do.DOUBLE and event.times > 2 else event.do
