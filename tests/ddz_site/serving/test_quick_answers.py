import heapq
from types import SimpleNamespace

import pytest

from ddz_site.serving.quick_answers import LONGEST_PAUSE_S, QuickAnswers


@pytest.mark.parametrize(("connections", "most_a_second"), [(1, 28), (150, 30), (1000, 100)])
def test_more_connections_get_few_more_refusals(connections, most_a_second):
    now = SimpleNamespace(s=0)
    answers, asking, count = QuickAnswers(lambda: now.s), [0] * connections, 0
    while (at := heapq.heappop(asking)) < 60:
        now.s, count = at, count + 1
        pause_s = answers.pause_before_a_refusal_s()
        assert pause_s <= LONGEST_PAUSE_S
        heapq.heappush(asking, at + pause_s + 0.001)
    assert 25 < count / 60 < most_a_second + connections / 60


def test_a_volley_of_refusals_goes_out_within_seconds_but_not_in_one_go():
    answers = QuickAnswers(lambda: 0)
    pauses_s = [answers.pause_before_a_refusal_s() for _ in range(150)]
    assert pauses_s.count(0) < 20
    assert max(pauses_s) < 2.5


def test_a_whole_club_gets_its_files_at_once_even_on_slow_phones():
    now = SimpleNamespace(s=0)
    answers = QuickAnswers(lambda: now.s)
    for _ in range(300):
        answers.note_a_page("club")
    now.s += 20
    assert not any(answers.pause_before_a_file_s("club") for _ in range(300 * 50))
    assert any(answers.pause_before_a_file_s("elsewhere") for _ in range(300 * 50))
