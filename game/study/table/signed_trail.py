"""Turns a trail into a signed text for the browser to carry, and replays it from that text."""

from dataclasses import replace

from django.core import signing

from game.engine import Action, IllegalAction
from game.study.table.exercise import Exercise, Trail


class StaleTrail(Exception):
    """The text was altered, or is of another exercise, or of one since rewritten."""


def pack(exercise: Exercise, trail: Trail) -> str:
    """Sign the trail. The text can be read, so it holds only moves, which all have seen."""
    moves = [action.as_dict() for action in trail.actions]
    contents = [trail.part, sorted(trail.marks), moves]
    return _signer(exercise).sign_object(contents, compress=True)


def unpack(exercise: Exercise, text: str) -> Trail:
    try:
        part, marks, moves = _signer(exercise).unsign_object(text)
        trail = replace(exercise.start(part), marks=frozenset(marks))
        for move in moves:
            trail = exercise.after(trail, Action.from_dict(move))
    except (signing.BadSignature, IllegalAction, IndexError):
        raise StaleTrail from None
    return trail


def _signer(exercise: Exercise) -> signing.Signer:
    return signing.Signer(salt=f"practice:{exercise.key}", sep=".")
