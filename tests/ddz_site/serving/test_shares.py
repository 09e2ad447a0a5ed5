"""How much of the processor's time visitors get, on a clock that is passed in."""

import heapq
from types import SimpleNamespace

import pytest

from ddz_site.serving.shares import TIDY_EVERY_S, Shares

SECONDS = 600


def use(visitors, cost_s, think_s=0, seconds=SECONDS):
    """Each asks again when it may. Gives their share of the time, and the longest rest."""
    now = SimpleNamespace(s=0)
    shares, next_at = Shares(lambda: now.s), [(0, number) for number in range(visitors)]
    used_s = longest_rest_s = 0
    while now.s < seconds:
        at, number = heapq.heappop(next_at)
        now.s = max(now.s, at) + cost_s
        (share := shares.of_player(number, is_to_a_table=False)).charge(cost_s)
        used_s, longest_rest_s = used_s + cost_s, max(longest_rest_s, share.rest_s)
        heapq.heappush(next_at, (now.s + max(share.rest_s, think_s), number))
    return used_s / now.s, longest_rest_s


@pytest.mark.parametrize("cost_s", [0.003, 0.02, 0.3])
def test_one_visitor_gets_a_small_share_whatever_a_page_costs(cost_s):
    share, longest_rest_s = use(1, cost_s)
    assert 0.035 < share < 0.045
    assert longest_rest_s < 10


def test_a_visitor_cannot_take_the_whole_share_in_one_go():
    assert use(1, 0.02, seconds=2)[0] < 0.15


def test_forty_guests_do_not_get_forty_shares():
    assert use(40, 0.05)[0] < 0.55


@pytest.mark.parametrize(("visitors", "think_s"), [(1, 0.7), (12, 1), (120, 5)])
def test_people_who_read_what_they_ask_for_never_rest(visitors, think_s):
    assert use(visitors, 0.02, think_s)[1] == 0


@pytest.mark.parametrize("do_they_log_in", [True, False])
def test_strangers_at_one_address_never_rest_if_they_go_on_to_log_in(do_they_log_in):
    now = SimpleNamespace(s=0)
    shares, scope, rests = Shares(lambda: now.s), {"client": ["192.0.2.1", 0]}, []
    for number in range(300):
        now.s += 0.2
        (share := shares.of_address(scope, "lobby")).charge(0.05)
        rests.append(share.rest_s)
        if do_they_log_in and number > 40:
            shares.welcome(scope)
    assert any(rests) != do_they_log_in


def test_a_visitor_is_forgotten_only_when_nothing_is_owed():
    now = SimpleNamespace(s=0)
    shares = Shares(lambda: now.s)
    (share := shares.of_player(1, is_to_a_table=False)).charge(0.2)
    now.s += TIDY_EVERY_S + 1
    assert shares.of_player(1, is_to_a_table=False) is share
    now.s += 60
    assert shares.of_player(1, is_to_a_table=False) is not share
