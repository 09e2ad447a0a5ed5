import pytest

from game import bots, engine
from game.bots.analysis import win_chances
from game.engine import Do, Phase, Rules
from game.study import review
from tests.game.engine.random_play import RULE_SETS, random_hand
from tests.game.thinking.support import busy_pool
from tests.support.hands import store_hand
from tests.support.players import make_player


def masters_hand(seed):
    rules = Rules.of("tournament", forced_landlord=True)
    states = [engine.start(rules, engine.shuffle(rules, seed))]
    while not (state := states[-1]).is_over:
        view = engine.view_of(state, state.waiting[0])
        states.append(engine.apply(state, bots.decide(view, bots.Level.MASTER)))
    return states


def test_master_finds_no_fault_with_its_own_play():
    decisions = review.review(masters_hand("1"))
    assert all(decision.agrees for decision in decisions)
    assert review.costliest(decisions) is None


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_answer_of_every_rule_set_is_judged_from_its_seats_view(name):
    states, actions = random_hand(RULE_SETS[name], 2)
    decisions = review.review(states)
    asides = (Do.AUTOPLAY, Do.REVEAL, Do.COUNTER)
    assert [d.number for d in decisions] == [
        n for n, a in enumerate(actions, 1) if a.do not in asides
    ]
    assert not any(option.event.do in asides for d in decisions for option in d.options)
    losses = {}
    for decision in decisions:
        before = states[decision.number - 1]
        if before.phase is Phase.PLAYING:
            _, best = win_chances(view := engine.view_of(before, before.waiting[0]))[0]
            best = 1 if review.is_sure_win(view, decision.options[0].event.play) else best
            losses[decision.number] = best - decision.made.chance
    worst, costliest = max(losses, key=losses.get), review.costliest(decisions)
    is_mistake = losses[worst] >= review.LEAST_COST
    assert (costliest and costliest.number) == (worst if is_mistake else None)


@pytest.mark.django_db
def test_a_hand_is_analysed_once_and_a_busy_pool_is_excused(client):
    url = f"/hands/{store_hand([make_player()]).slug}/analysis/"
    with busy_pool():
        assert "大师正在分析别的牌局" in client.get(url).text
    page = client.get(url).text
    with busy_pool():
        assert client.get(url).text == page
    assert 'class="chances"' in client.get(url).text
