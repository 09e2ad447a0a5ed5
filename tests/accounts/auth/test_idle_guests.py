from datetime import timedelta

import pytest

from accounts.auth import deletion
from accounts.models import Pet
from accounts.progress import pets
from game.friends.models import Tie
from game.private import score_sheet
from game.ranked.models import Season, Standing
from game.study.puzzles.models import PuzzleAttempt
from game.tournaments.models import Medals
from tests.accounts.support import NOON, fresh
from tests.support.club import enrol
from tests.support.hands import store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _two_are_a_history(monkeypatch):
    for subject in ("hands", "study.puzzles"):
        monkeypatch.setattr(f"game.{subject}.erasing.WORTH_KEEPING", 2)


def tie(guest, kind):
    Tie.objects.create(player=guest, other=make_player(), kind=kind, made_at=NOON)


def play(guest, hands):
    return [store_win(guest) for _ in range(hands)]


def try_puzzles(guest, *solved_on):
    for number, day in enumerate(solved_on):
        PuzzleAttempt.objects.create(
            player=guest, puzzle=number, is_clean=False, rating=1000, solved_on=day
        )


def play_a_match(guest):
    [hand] = play(guest, 1)
    score_sheet.add_hand(None, hand.pk, hands_planned=1, waiter_ids=())


def get_rated(guest):
    season, _ = Season.objects.get_or_create(number=1, defaults={"started_at": NOON})
    Standing.objects.create(season=season, player=guest, rating=1500, weight=1)


PASTS = {
    "a member": (enrol, True),
    "kept out": (lambda guest: enrol(guest, "refused"), False),
    "a friend": (lambda guest: tie(guest, "friend"), True),
    "only asked": (lambda guest: tie(guest, "asked"), False),
    "enough hands": (lambda guest: play(guest, 2), True),
    "too few hands": (lambda guest: play(guest, 1), False),
    "enough puzzles": (lambda guest: try_puzzles(guest, NOON.date(), NOON.date()), True),
    "too few puzzles": (lambda guest: try_puzzles(guest, NOON.date(), None), False),
    "a pet": (lambda guest: pets.adopt(guest.pk, Pet.objects.first().pk, NOON), True),
    "a private match": (play_a_match, True),
    "a rating": (get_rated, True),
    "a tournament": (lambda guest: Medals.objects.create(player=guest), True),
}


@pytest.mark.parametrize(("live", "is_kept"), PASTS.values(), ids=PASTS)
def test_only_a_guest_with_nothing_to_lose_is_cleared_away(live, is_kept):
    guest, passer_by = (make_player(is_guest=True) for _ in range(2))
    live(guest)
    deletion.delete_idle_guests(guest.last_seen_at + timedelta(days=1000))
    assert (fresh(guest).is_active, fresh(passer_by).is_active) == (is_kept, False)


def test_those_who_are_kept_do_not_fill_the_batch():
    enrol(make_player(is_guest=True, last_seen_at=NOON - timedelta(days=1000)))
    make_player(is_guest=True, last_seen_at=NOON - timedelta(days=100))
    assert deletion.delete_idle_guests(NOON, most=1) == 1
