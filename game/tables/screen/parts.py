"""Which fragments make up a table, by the names that the page places them under."""

from game.engine import Phase
from game.tables.fragment import Fragment
from game.tables.screen import announcement, board, company, own, places, result
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Table

OPENING_TURNS = 4  # in these the auction's words are cleared, and the offers to raise lapse


def whole(scene: Scene) -> dict[str, Fragment]:
    parts: dict[str, Fragment] = {
        "board": board.board_fragment(scene),
        "face_up": board.face_up_fragment(scene),
        "counter": board.counter_fragment(scene),
        "interval": board.interval_fragment(scene),
        "announcement": announcement.announcement_fragment(scene),
        "own_cards": own.own_cards_fragment(scene),
        "controls": own.controls_fragment(scene),
        "extras": own.extras_fragment(scene),
        "result": result.result_fragment(scene),
        "talk": company.talk_fragment(scene),
    }
    if scene.table.party:
        parts["gathering"] = company.gathering_fragment(scene)
        parts["match"] = company.match_fragment(scene)
    for seat, said in enumerate(places.said_fragments(scene)):
        parts[f"seat{seat}"] = places.seat_fragment(scene, seat)
        parts[f"held{seat}"] = places.held_fragment(scene, seat)
        parts[f"said{seat}"] = said
    return parts


def is_one_turn_later(table: Table, before: Table) -> bool:
    """Whether a play or a pass is all that has happened, as is usual."""
    if not table.hand or not before.hand or table.version != before.version + 1:
        return False
    state = table.hand.state
    return (
        state.phase is Phase.PLAYING
        and state.turns == before.hand.state.turns + 1 > OPENING_TURNS
        and table.hand.action_count == before.hand.action_count + 1
        and state.autoplay == before.hand.state.autoplay
        and table.seats == before.seats
        and not any(who and who.away_since_ms for who in table.seats)  # that goes by the clock
    )


def changed_by_a_turn(scene: Scene) -> dict[str, Fragment]:
    """All the parts of the `whole` that may differ when `is_one_turn_later`."""
    assert scene.view
    turn, [asked] = scene.view.history[-1], scene.view.waiting
    parts: dict[str, Fragment] = {
        "announcement": announcement.announcement_fragment(scene),
        f"said{turn.seat}": places.said(scene.view, turn),
        f"said{asked}": places.Said(asked),
    }
    if scene.seat in (turn.seat, asked):
        parts["controls"] = own.controls_fragment(scene)
    if turn.play and scene.seat == turn.seat:
        parts["own_cards"] = own.own_cards_fragment(scene)
    elif turn.play:
        parts[f"held{turn.seat}"] = places.held_fragment(scene, turn.seat)
        parts["counter"] = board.counter_fragment(scene)
    if turn.play and turn.play.combination.power:
        parts["board"] = board.board_fragment(scene)
    return parts
