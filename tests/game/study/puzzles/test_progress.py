from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal

from accounts.auth.deletion import delete_account
from accounts.models import ShippedDefault, Task
from accounts.progress import tasks
from game.hands.careers import day_of
from game.study.puzzles import audit, catalogue
from game.study.puzzles.models import PuzzleAttempt
from game.study.puzzles.progress import Progress, note
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
NOW = datetime(2027, 3, 10, 4, tzinfo=UTC)


def attempt(player, number, *, is_clean=True, days_ago=0):
    puzzle, when = catalogue.puzzles()[number], NOW - timedelta(days=days_ago)
    note(player.pk, puzzle, when, missed=not is_clean, solved=is_clean)


def test_streaks():
    player = make_player()
    for number, days_ago in enumerate([5, 3, 3, 2, 1], 1):
        attempt(player, number, is_clean=number != 3, days_ago=days_ago)
    attempt(player, 6, days_ago=1)
    attempt(player, 7, is_clean=False)
    assert (Progress(player.pk).streak, Progress(player.pk).best_streak) == (0, 3)
    assert Progress(player.pk).days_running(day_of(NOW)) == 3
    assert Progress(player.pk).days_running(day_of(NOW + timedelta(days=1))) == 0


@pytest.mark.parametrize("is_clean", [True, False])
def test_the_next_puzzle_follows_the_rating(is_clean):
    player = make_player()
    first = Progress(player.pk).best_suited()
    attempt(player, first.id, is_clean=is_clean)
    own = Progress(player.pk)
    assert abs(own.rating - 1000) == pytest.approx(40, abs=2)
    assert (own.best_suited().rating > first.rating) == is_clean


def test_three_new_puzzles_finish_the_daily_task():
    player, task = make_player(), Task.objects.get(goal="puzzle")

    def can_claim():
        return next(s.can_claim for s in tasks.standings(player, NOW) if s.task == task)

    for number in (1, 2, 2):
        attempt(player, number)
    attempt(player, 3, is_clean=False)
    assert not can_claim()
    attempt(player, 3)
    assert can_claim()
    task.scope = "happy"
    with pytest.raises(ValidationError, match="scope"):
        task.clean()


def test_an_older_site_gets_the_task_once():
    puzzle_tasks, others = Task.objects.filter(goal="puzzle"), Task.objects.count() - 1
    ShippedDefault.objects.filter(name="accounts.puzzle_task").delete()
    for expected in (1, 0):
        puzzle_tasks.delete()
        emit_post_migrate_signal(0, False, "default")
        assert (puzzle_tasks.count(), Task.objects.count()) == (expected, others + expected)


def test_deleting_an_account_removes_its_attempts():
    player = make_player()
    attempt(player, 1)
    delete_account(player.pk, NOW)
    attempt(player, 2)
    assert not PuzzleAttempt.objects.exists()


@pytest.mark.parametrize(
    ("damage", "finding"),
    [({"rating": 2000}, "rating"), ({"puzzle": 0}, "not exist"), ({"solved_on": None}, "no day")],
)
def test_the_audit(damage, finding):
    player = make_player()
    for number in range(1, 13):
        attempt(player, number * 50, is_clean=number % 3 == 0)
    assert list(audit.findings([player.pk])) == []
    PuzzleAttempt.objects.filter(puzzle=600).update(**damage)
    [found] = audit.findings([player.pk])
    assert finding in found


def test_the_admin_lists_attempts():
    attempt(make_player("Ming"), 7)
    operator = client_of(make_player(is_staff=True, is_superuser=True))
    assert "Ming" in operator.get("/admin/puzzles/puzzleattempt/?q=min").text
