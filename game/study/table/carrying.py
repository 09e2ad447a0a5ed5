"""A position as a signed text, which any process can replay through the engine."""

from dataclasses import replace

from django.core import signing

from game.engine import Action, IllegalAction
from game.study.table.exercise import Exercise
from game.study.table.position import Position


class StalePosition(Exception):
    """It was altered, or is of another exercise, or of one that has since been rewritten."""


def pack(exercise: Exercise, position: Position) -> str:
    """The text can be read, so it holds only moves, which all at the table have seen."""
    moves = [action.as_dict() for action in position.actions]
    contents = [position.part, sorted(position.marks), moves]
    return _signer(exercise).sign_object(contents, compress=True)


def unpack(exercise: Exercise, text: str) -> Position:
    try:
        part, marks, moves = _signer(exercise).unsign_object(text)
        position = replace(exercise.start(part), marks=frozenset(marks))
        for move in moves:
            position = exercise.after(position, Action.from_dict(move))
    except (signing.BadSignature, IllegalAction, IndexError):
        raise StalePosition from None
    return position


def _signer(exercise: Exercise) -> signing.Signer:
    return signing.Signer(salt=f"practice:{exercise.key}", sep=".")
