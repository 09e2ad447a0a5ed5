from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Economy, Task
from accounts.progress import daily_reward, rewards, tasks
from accounts.refusals import Refusal
from tests.accounts.support import NOON, at_once, client_of, fresh, play
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
MIDNIGHT = NOON + timedelta(hours=12)


def make_task(**fields):
    defaults = {"name_zh": "试", "name_en": "Trial", "goal": "win", "needed": 2, "reward": 70}
    return Task.objects.create(**defaults | fields)


def standing(player, task, now=NOON):
    return next(each for each in tasks.standings(fresh(player), now) if each.task == task)


def test_play_advances_a_task_whose_reward_is_claimed_once():
    player, task = make_player(coins=0), make_task()
    play(player, play=1, win=1, experience=10)
    play(player, play=1, win=0)
    with pytest.raises(Refusal, match="not finished"):
        tasks.claim(player.pk, task.pk, NOON)
    play(player, win=5)
    assert (standing(player, task).count, standing(player, task).can_claim) == (2, True)
    tasks.claim(player.pk, task.pk, NOON)
    Task.objects.update(reward=71)
    with pytest.raises(Refusal, match="already claimed"):
        tasks.claim(player.pk, task.pk, NOON)
    assert (fresh(player).coins, fresh(player).experience) == (70, 10)


@pytest.mark.parametrize("is_daily", [True, False])
def test_only_a_daily_task_starts_afresh_at_midnight(is_daily):
    player, task = make_player(), make_task(is_daily=is_daily)
    play(player, win=2)
    tasks.claim(player.pk, task.pk, MIDNIGHT - timedelta(seconds=1))
    assert standing(player, task, MIDNIGHT).count == (0 if is_daily else 2)
    play(player, MIDNIGHT, win=2)
    assert standing(player, task, MIDNIGHT).can_claim == is_daily


def test_a_task_counts_only_its_own_rule_set_and_player():
    player, task = make_player(), make_task(scope="happy")
    play(player, scope="classic", win=1)
    play(make_player(), scope="happy", win=2)
    play(player, scope="happy", win=1)
    assert standing(player, task).count == 1


def test_a_locked_task_counts_from_the_hand_after_it_opens():
    player, task = make_player(), make_task(least_level=2)
    with pytest.raises(Refusal, match="Level 2, “A Small Plot”"):
        tasks.claim(player.pk, task.pk, NOON)
    play(player, win=1, experience=30)
    play(player, win=1)
    assert standing(player, task).count == 1


def test_operators_edits_apply_to_progress_made():
    player, task = make_player(), make_task(needed=9)
    play(player, win=3)
    Task.objects.update(needed=2)
    assert standing(player, task).can_claim
    Task.objects.update(is_offered=False)
    with pytest.raises(Refusal, match="not on offer"):
        tasks.claim(player.pk, task.pk, NOON)


def test_one_sign_in_a_day():
    player = make_player(coins=0)
    daily_reward.claim(player.pk, NOON)
    with pytest.raises(Refusal, match="signed in today"):
        daily_reward.claim(player.pk, MIDNIGHT - timedelta(seconds=1))
    assert [day.is_signed for day in daily_reward.run_of(player, MIDNIGHT)][:3] == [1, 0, 0]
    assert daily_reward.claim(player.pk, MIDNIGHT).target_balance == 450


def test_a_run_rises_for_seven_days_and_a_missed_day_starts_it_again():
    player = make_player(coins=0)
    days = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10)
    paid = [daily_reward.claim(player.pk, NOON + timedelta(days=day)).amount for day in days]
    assert paid == [200, 250, 300, 350, 400, 500, 800, 200, 250, 200]


def test_claim_all_pays_what_is_waiting_once():
    player, task = make_player(coins=0), make_task()
    play(player, win=2)
    waiting = rewards.waiting_coins(player, NOON)
    assert waiting >= 200 + task.reward
    assert rewards.claim_all(player.pk, NOON) == waiting == fresh(player).coins
    assert rewards.waiting_coins(player, NOON) == 0
    with pytest.raises(Refusal, match="nothing to claim"):
        rewards.claim_all(player.pk, NOON)


def test_the_sign_in_can_be_switched_off():
    Economy.objects.update(sign_in_coins=0)
    client = client_of(make_player())
    assert "/tasks/sign-in/" not in client.get("/tasks/").text
    assert "no daily sign-in" in client.post("/tasks/sign-in/", follow=True).text


def test_simultaneous_claims_pay_once(transactional_db):
    player, task = make_player(coins=0), make_task()
    play(player, win=2)
    claims = [
        partial(tasks.claim, player.pk, task.pk, NOON),
        partial(daily_reward.claim, player.pk, NOON),
    ]
    assert len(at_once(*claims * 4)) == 2
    assert fresh(player).coins == 270


def test_the_page_offers_what_can_be_claimed(django_assert_max_num_queries):
    player, task = make_player(), make_task(is_daily=False)
    client, url = client_of(player), f"/tasks/{task.pk}/claim/"
    assert url not in client.get("/tasks/").text
    play(player, timezone.now(), win=2)
    with django_assert_max_num_queries(8):
        assert url in client.get("/tasks/").text
    page = client.post(url, follow=True).text
    assert "You received 70 coins" in page
    assert url not in page
    assert "not on offer" in client.post(f"/tasks/{10**30}/claim/", follow=True).text


def test_the_shipped_tasks_are_valid_and_cover_every_goal_and_rule_set():
    shipped = Task.objects.all()
    for task in shipped:
        task.full_clean()
    assert {task.goal for task in shipped} == set(Task.Goal)
    assert {task.scope for task in shipped} == {"", *Task.Scope} - {Task.Scope.RANKED}
