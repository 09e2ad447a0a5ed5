import random
import shlex
import sys
from contextlib import closing

import pytest

from game.arena import program
from game.arena.masking import masked_record
from game.bots import normal
from game.engine import Do, Rules, start, view_of
from game.engine.flow import replay
from tests.game.bots.hands import dealt, every_rule_set, random_hand, with_hidden_cards_reshuffled
from tests.game.engine.staging import after
from tests.support.commands import run_command

PYTHON = shlex.quote(sys.executable)


def referee(level):
    return f"{PYTHON} -c 'from ddz_site.cli import main; main()' referee --suggest {level} -"


def answering(line):
    script = f"import sys\nfor _ in sys.stdin: print({line!r}, flush=True)"
    return f"{PYTHON} -c {shlex.quote(script)}"


def test_a_bot_behind_a_pipe_plays_as_it_does_in_the_arena(capsys):
    reports = []
    for player in ("normal", f"pipe:{referee('normal')}"):
        options = "--deals=2 --seed=1 --mode=happy --wild=rank --auction"
        run_command("arena", player, "easy", *options.split())
        reports.append(capsys.readouterr().out.splitlines())
    assert reports[0][1:3] == reports[1][1:3]
    assert reports[1][3].endswith("(elapsed)")


def test_a_program_that_is_asked_for_cards_does_not_raise_the_stakes():
    state = dealt(Rules.of("classic"), "Rb2222AAAKKKQJT98", bottom="667")
    view = view_of(after(state, "bid3 challenge -"), 0)
    with closing(program.Program(referee("normal"))) as player:
        assert player.stake(view).do is Do.COUNTER
        assert player.play(view) == normal.play(view)


@every_rule_set
def test_its_record_shows_all_that_the_seat_sees_and_nothing_else(rules):
    chance = random.Random(0)
    for state, asked in random_hand(rules, 1):
        view = view_of(state, state.waiting[0])
        record = masked_record(view)
        other = with_hidden_cards_reshuffled(state, asked.seat, chance)
        assert masked_record(view_of(other, asked.seat)) == record
        shown = replay(start(record.rules, record.deal), record.actions)
        assert view_of(shown, asked.seat) == view._replace(face_up=None)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "cannot run"),
        ("'unclosed", "cannot run"),
        ("./no-such-program", "cannot run"),
        (f"{PYTHON} -c pass", "ended without an answer"),
        (answering("hello"), "'hello', which is not JSON"),
        (answering("9" * 5000), "which is not JSON"),
        (answering('{"status": "invalid"}'), "suggest: is missing"),
        (answering('{"suggest": {"seat": 0, "do": "fold"}}'), '"fold" is unknown'),
        (answering('{"suggest": {"seat": 0, "do": "call"}}'), "cannot do that now"),
        (answering('{"suggest": {"seat": 0, "do": "autoplay", "on": true}}'), "cannot do that now"),
    ],
    ids=range(10),
)
def test_a_faulty_program_ends_the_match_with_its_fault(capsys, command, cause):
    with pytest.raises(SystemExit, match="2"):
        run_command("arena", f"pipe:{command}", "easy", "--seed=1")
    assert cause in capsys.readouterr().err


def test_a_silent_program_is_ended(capsys, monkeypatch):
    monkeypatch.setattr(program, "ANSWER_WITHIN_S", 0.1)
    monkeypatch.setattr(program, "EXIT_WITHIN_S", 0.1)
    with pytest.raises(SystemExit, match="2"):
        run_command("arena", f"pipe:{PYTHON} -c 'import time; time.sleep(600)'", "easy")
    assert "gave no answer" in capsys.readouterr().err
