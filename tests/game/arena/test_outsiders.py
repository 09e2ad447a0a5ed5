"""Other people's programs in the arena, whether they work or not."""

import json
import re
from contextlib import ExitStack, suppress

import psutil
import pytest

from game.arena.players.naming import open_player
from game.engine import Do, Rules, apply, view_of
from game.engine.automatic import automatic_move
from tests.game.arena.support import botzone, checked, program_in_the_manual, python
from tests.game.bots.hands import dealt
from tests.game.engine.staging import after
from tests.support.commands import run_command
from tests.support.site import wait_until

FIRST_LEAD = after(dealt(Rules.of("tournament"), "34567899TJQKA22bR"), "bid3")
ANSWERING = """import json, sys
for turn in map(json.loads, sys.stdin):
    if turn["type"] == "turn":
        print(json.dumps({"question": turn["question"], "action": %s}), flush=True)"""


def arena(capsys, *arguments):
    run_command("arena", *arguments, "--deals=2", "--seed=1")
    return capsys.readouterr().out


def lead_by(name, move_s=30):
    """The program's first lead, and its report."""
    with ExitStack() as programs:
        player = open_player(name, programs)
        player.outsider.move_s = move_s
        return player.bot.decide(view_of(FIRST_LEAD, 0)), "\n".join(player.outsider.report())


@pytest.mark.parametrize("options", ["--auction", "--mode=happy --wild=rank", "--mode=two"])
def test_the_manuals_program_plays_and_the_saved_games_pass_the_referee(capsys, tmp_path, options):
    name, saved = f"stdio:{python('-c', program_in_the_manual())}", tmp_path / "games.jsonl"
    assert " answers " not in arena(capsys, name, "easy", *options.split(), f"--save={saved}")
    run_command("referee", str(saved))
    assert capsys.readouterr().out.count('"finished"') == 4
    with pytest.raises(SystemExit, match="2"):
        arena(capsys, "easy", "easy", f"--save={saved}")
    assert "File exists" in capsys.readouterr().err


def test_a_copy_of_a_program_hears_of_one_seat_in_a_hand_and_then_its_result(capsys, tmp_path):
    script = f"""import json, os, sys
with open(f"{tmp_path}/{{os.getpid()}}", "w") as log:
    for line in sys.stdin:
        log.write(line)
        if "legal" in (turn := json.loads(line)):
            print(json.dumps({{"question": turn["question"], "action": turn["legal"][0]}}))"""
    arena(capsys, f"stdio:{python('-uc', script)}", "easy")
    results = 0
    for log in tmp_path.iterdir():
        hello, *told = map(checked, log.read_text().splitlines())
        assert hello["version"] == 1
        seats = {(each["hand"], each["view"]["seat"]) for each in told}
        ended = [each["hand"] for each in told if each["type"] == "result"]
        assert sorted(hand for hand, _ in seats) == sorted(ended)
        results += len(ended)
    assert results == 6


def test_a_botzone_program_plays_alike_whether_or_not_it_keeps_running(capsys, tmp_path):
    for way in ("once", "keep"):
        options = ("--auction", f"--save={tmp_path / way}")
        report = arena(capsys, botzone(way, "strict"), "normal", *options)
        assert " answers " not in report, report
    assert (tmp_path / "once").read_text() == (tmp_path / "keep").read_text()
    assert json.loads((tmp_path / "once").read_text().splitlines()[0])["rules"]["loose_wings"]
    assert "four_with_two and loose_wings" in report


def test_a_botzone_program_that_did_not_bid_begins_with_the_cards(capsys):
    assert " answers " not in arena(capsys, botzone("keep", "strict"), "easy")


def test_a_botzone_program_is_started_again_if_another_move_was_made_for_it():
    with ExitStack() as programs:
        player = open_player(botzone("keep"), programs)
        lowest = player.bot.decide(view_of(FIRST_LEAD, 0))
        other = lowest._replace(cards=("BJ",))
        later = after(apply(FIRST_LEAD, other), "- -")
        assert player.bot.decide(view_of(later, 0)) == lowest
        assert player.outsider.report() == []


@pytest.mark.parametrize(
    ("kind", "script", "told"),
    [
        ("stdio", ANSWERING % '{"do": "pass"}', "illegal.*the leader cannot pass"),
        ("stdio", ANSWERING % '{"do": "play", "cards": "WW"}', "illegal.*does not hold"),
        ("stdio", "print('Ready!'); input(); input()", "illegal.*'Ready!': it is not JSON"),
        ("stdio", """print('{"question": "x", "action": {"do": "pass"}}')""", "open question"),
        ("botzone", """print('{"response": [54]}')""", "illegal.*a list of cards"),
        ("botzone", """print('{"response": [52, 52]}')""", "illegal.*does not hold"),
        ("botzone", "print('[]')", "illegal.*a list of cards"),
        ("botzone", "print('{\"response\": ' + '9' * 5000 + '}')", "illegal.*not JSON"),
        ("botzone", "1 / 0", r"missing.*without an answer \(exit code 1\).*ZeroDivisionError"),
        ("stdio", "import os; os.kill(os.getpid(), 9)", r"without an answer \(signal 9, Killed"),
        ("botzone", "while True: print('x' * 999, end='')", "missing.*flooded"),
        ("stdio", "while True: print()", "missing.*flooded"),
    ],
    ids=range(12),
)
def test_an_answer_that_will_not_do_is_replaced_and_counted(kind, script, told):
    action, report = lead_by(f"{kind}:{python('-uc', script)}")
    assert (action, action.do) == (automatic_move(FIRST_LEAD, 0), Do.PLAY)
    assert re.search(f"^1 of 1 answers .*{told}", report, re.S), report


def test_a_program_that_hangs_is_ended_with_its_children_and_its_last_words_are_shown(tmp_path):
    script = f"""import subprocess, sys, time
child = subprocess.Popen(["sleep", "600"])
print("noise" * 99999, "thinking", file=sys.stderr, flush=True)
open("{tmp_path}/pid", "w").write(str(child.pid))
time.sleep(600)"""
    with ExitStack() as programs:
        player = open_player(f"stdio:{python('-c', script)}", programs)
        pid = wait_until(lambda: "".join(map(type(tmp_path).read_text, tmp_path.iterdir())), "it")
        child, player.outsider.move_s = psutil.Process(int(pid)), 0.05
        player.bot.decide(view_of(FIRST_LEAD, 0))
        with suppress(psutil.NoSuchProcess):
            wait_until(lambda: child.status() == psutil.STATUS_ZOMBIE, "its child to end")
    (report,) = player.outsider.report()
    assert re.search(r"no answer in 0.05 s .*, and wrote:.*noise thinking$", report, re.S)
    assert len(report) < 2500


def test_a_program_that_waits_for_the_end_of_its_input_is_told_that_none_comes():
    _action, report = lead_by(f"botzone:{python('-c', 'import sys; sys.stdin.read()')}", 0.01)
    assert "its input stays open" in report


def test_a_match_that_saved_no_game_leaves_no_file(capsys, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        arena(capsys, f"botzone:{python('missing.py')}", "easy", f"--save={tmp_path / 'games'}")
    assert list(tmp_path.iterdir()) == []


def test_the_report_counts_the_faults(capsys):
    passing = python("-c", ANSWERING % '{"do": "pass"}')
    report = arena(capsys, "easy", f"stdio:{passing}")
    illegal, asked = re.search(r"(?m)^B: (\d+) of (\d+) answers illegal; first", report).groups()
    assert 2 <= int(illegal) < int(asked)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stdio:./no-such-program"], "cannot run"),
        (["botzone:"], "cannot run"),
        ([f"stdio:{__file__}"], 'a script as "python3 mybot.py"'),
        ([f"botzone:{python('-c', 'raise SystemExit(chr(65) * 3)')}"], r"5 times.*\n +AAA"),
        ([botzone(), "--wild=card"], "cannot play with wild cards"),
        ([botzone(), "--mode=happy"], "cannot play by happy rules"),
        (["douzero:.", "--mode=two"], "cannot play the two-player game"),
    ],
    ids=range(7),
)
def test_a_match_that_cannot_be_played_ends_with_the_cause(capsys, arguments, cause):
    with pytest.raises(SystemExit, match="2"):
        arena(capsys, "easy", *arguments)
    assert re.search(cause, capsys.readouterr().err)
