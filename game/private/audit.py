"""Checks for `ddz audit`: a match agrees with its hands, and adds up to zero."""

from collections.abc import Iterator
from datetime import datetime

from game.audit.checks import Check, Rows
from game.hands.audit import hands_since
from game.hands.models import HandSeat
from game.private import score_sheet
from game.private.models import PastMatch


def checks(since: datetime | None) -> Iterator[Check]:
    matches = PastMatch.objects.filter(last_hand__in=hands_since(since))
    yield Check("Private matches", Rows(matches, 200), findings)


def findings(ids: list[int]) -> Iterator[str]:
    for match in PastMatch.objects.filter(pk__in=ids).select_related("first_hand").order_by("pk"):
        which = f"The match that began with hand {match.first_hand.slug}"
        yield from (f"{which} {fault}." for fault in _faults(match))


def _faults(match: PastMatch) -> Iterator[str]:
    hands = score_sheet.hands_of(match)
    if (count := hands.count()) != match.hands_played:
        yield f"counts {match.hands_played} hands, but has {count}"
    played = dict(HandSeat.objects.filter(hand__in=hands).values_list("pk", "player"))
    owners = dict(match.results.values_list("seat", "owner"))
    if missing := len(played.keys() - owners.keys()):
        yield f"leaves {missing} of its hands' results out of its scores"
    if stray := len(owners.keys() - played.keys()):
        yield f"scores {stray} results that are not of its hands"
    if any(bool(played[pk]) != bool(owners[pk]) for pk in played.keys() & owners.keys()):
        yield "gives a bot's result to a person, or a person's to a bot"
    if total := sum(score.points for score in score_sheet.scores_of(match.pk)):
        yield f"has scores that add up to {total}, not to zero"
