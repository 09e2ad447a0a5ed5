"""What is wrong with a position or a move, and what the board found, in a player's language."""

from django.utils.translation import gettext, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from game import wording
from game.engine import IllegalAction, Phase, Refusal
from game.engine.cards import Rank
from game.engine.moves import Ranks
from game.engine.readings import stand_ins_of
from game.solver.notation import Fault, read
from game.solver.search import MOST_NODES
from game.study.board.advice import Advice
from game.study.board.line import Misfit
from game.study.board.position import Flaw, Impossible, Position
from game.study.puzzles.wording import move_name

ME = pgettext_lazy("seat", "Me")
NEXT = pgettext_lazy("seat", "Next player")
PREVIOUS = pgettext_lazy("seat", "Previous player")
RIVAL = pgettext_lazy("seat", "Opponent")

_FAULTS = {
    Fault.UNKNOWN: _("Not a card: %(cards)s. Use 3 to 10, J, Q, K, A, 2, and B and R for jokers."),
    Fault.AMBIGUOUS: _(
        "%(cards)s can be read in two ways. Write out each card, with spaces between, no suits, "
        "and B and R for the jokers."
    ),
    Fault.EMPTY: _("This hand needs at least one card."),
    Fault.NOT_IN_A_DECK: _(
        "Too many: %(cards)s. A deck has four of a rank, and one of each joker."
    ),
}
_FLAWS = {
    Flaw.NOT_IN_THE_GAME: _("Under these rules the deck has no %(cards)s."),
    Flaw.NOT_AS_DEALT: _("Before the bidding a hand has %(limit)d cards. This one has %(count)d."),
    Flaw.WRONG_BOTTOM: _("There are %(limit)d bottom cards, not %(count)d."),
    Flaw.TOO_MANY: _("This hand can have at most %(limit)d cards, not %(count)d."),
    Flaw.NO_COUNT: _("The hand is under way, so say how many cards the others have left."),
    Flaw.OTHER_COUNT: _("You entered %(count)d of this player's cards, but a count of %(limit)d."),
    Flaw.OUT_ALREADY: _("With the cards conceded, a farmer who is down to %(count)d has won."),
    Flaw.TOO_MANY_PLAYED: _(
        "These are %(count)d cards, but by what everyone has left only %(limit)d have been played."
    ),
    Flaw.LANDLORD_LEADS: _(
        "The landlord still has all %(count)d cards, so nobody else can have played yet."
    ),
    Flaw.NOT_MY_LEAD: _(
        "You still have all %(count)d cards, so it cannot be your lead. Enter the play to beat."
    ),
    Flaw.BOTTOM_NOT_HELD: _(
        "The landlord has %(count)d cards left, and they include the bottom cards %(cards)s."
    ),
    Flaw.NOT_HELD: _("That hand lacks %(cards)s."),
    Flaw.ELSEWHERE: _("No more of these can be in that hand: %(cards)s. All are accounted for."),
    Flaw.NO_ROOM: _("That is too many cards: the hand is down to %(count)d."),
    Flaw.NO_MOVE: wording.REFUSALS[Refusal.NOT_NOW],
}
_WRONG_CARDS = _("The cards dealt in this record are missing, doubled, misspelt or altered.")
_BROKEN_PARTS = {
    None: _("This text is not a whole record. Copy all of it, or choose the downloaded file."),
    "rules": _("This record has rules that are not played here."),
    "hands": _WRONG_CARDS,
    "bottom": _WRONG_CARDS,
    "wild_rank": _WRONG_CARDS,
    "actions": _("The moves in this record cannot be read."),
    "proof": _("This record was altered: its proof of a fair shuffle does not hold."),
}


def broken_record(key: str | None) -> str:
    return str(_BROKEN_PARTS.get(key, _("This is not a record in this site's format.")))


def seat_names(position: Position) -> list[str]:
    return list(map(str, (ME, NEXT, PREVIOUS) if len(position.state.hands) > 2 else (ME, RIVAL)))


def fault_text(fault: Misfit) -> str:
    if isinstance(fault, IllegalAction):
        if fault.option:
            return gettext("These rules do not allow that play. You can change them under Edit.")
        return wording.refusal_text(fault)
    if isinstance(fault, Impossible):
        cards = " ".join(map(wording.rank_name, fault.ranks))
        return _FLAWS[fault.flaw] % {"cards": cards, "count": fault.count, "limit": fault.limit}
    groups = fault.cards.split()
    if fault.fault is Fault.NOT_IN_A_DECK:
        groups = [move_name(read(" ".join(group), with_wild_card=True)) for group in groups]
    return _FAULTS[fault.fault] % {"cards": pgettext("between items", ", ").join(groups)}


def misfit(number: int, fault: Misfit) -> str:
    text = gettext("Move %(number)d does not fit, so the line stops before it. %(why)s")
    return text % {"number": number, "why": fault_text(fault)}


def beat_refusal(illegal: IllegalAction, beat: Ranks, wild_rank: Rank | None) -> str:
    if not illegal.readings:
        return gettext("%(cards)s is no combination under these rules.") % {
            "cards": move_name(beat)
        }
    ways = (f"= {move_name(stand_ins_of(play, wild_rank))}" for play in illegal.readings)
    text = gettext("Add what the wild cards stand for, after the cards: %(ways)s")
    return text % {"ways": pgettext("between items", ", ").join(ways)}


def question(position: Position) -> str:
    """Ask for the move of a seat whose cards are not known."""
    is_play = position.state.phase is Phase.PLAYING
    text = gettext("%(name)s played what?") if is_play else gettext("%(name)s said what?")
    return text % {"name": seat_names(position)[position.turn]}


def verdict(position: Position, advice: Advice) -> str:
    """Say in a line how the seat to move stands."""
    name = seat_names(position)[position.turn]
    if not advice.is_exact:
        is_play = position.state.phase is Phase.PLAYING
        text = gettext("%(name)s to play") if is_play else gettext("%(name)s to speak")
    elif advice.winning:
        text = ngettext(
            "%(name)s to play: a sure win, by one move only",
            "%(name)s to play: a sure win, by any of %(count)d moves",
            advice.winning,
        )
    else:
        text = gettext("%(name)s to play: no move wins")
    return text % {"name": name, "count": advice.winning}


def basis(position: Position, advice: Advice) -> str:
    """Say what the advice rests on, and so how far it can be trusted."""
    if advice.is_exact and position.is_ending and not advice.winning:
        return gettext(
            "If the puzzle is meant to be won, check the cards, "
            "and whether it allows four with two."
        )
    if advice.is_exact:
        return gettext("Worked out to the last card, with all hands open and nobody erring.")
    if position.state.phase is not Phase.PLAYING:
        return gettext("Master's guess at the average points, from this hand and what was said.")
    if position.is_ending:
        return gettext(
            "This is too hard: the search stops after %(nodes)s positions. "
            "Make a few moves, and it will get easier."
        ) % {"nodes": f"{MOST_NODES:,}"}
    if advice.is_too_hard:
        return gettext("Too many cards to work out at once. Master goes by what this seat sees.")
    if position.forgotten:
        return ngettext(
            "Only rough: %(count)d card that was played is not entered, so master guessed at it.",
            "Only rough: %(count)d cards that were played are not entered, so master guessed them.",
            position.forgotten,
        ) % {"count": position.forgotten}
    return gettext("Master goes by what this seat sees, and does not look at the other hands.")


def outcome(position: Position) -> str:
    state = position.state
    if state.phase is Phase.REDEAL:
        return gettext("Nobody wanted to be landlord")
    winner = state.history[-1].seat
    if position.is_ending:
        return gettext("They went out first") if winner else gettext("You went out first")
    if winner == state.landlord:
        return gettext("The landlord won")
    return ngettext("The farmer won", "The farmers won", len(state.hands) - 1)
