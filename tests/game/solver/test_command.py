import json
import os
import subprocess
import sys

import pytest

from tests.support.commands import run_command
from tests.support.site import ROOT


@pytest.mark.parametrize(
    ("arguments", "winning"),
    [
        ("33A 2", ["33"]),
        ("34 2", []),
        ("3344 5", ["33", "44"]),
        ("33A 4 --beat K", ["A"]),
        ("2 34 --beat 55", ["pass"]),
        ("333345 BR", []),
        ("333345 BR --four-with-two", ["333345"]),
        ("33344455 BR", []),
        ("33344455 BR --loose-wings", ["33344455"]),
    ],
)
def test_it_prints_every_winning_first_move(arguments, winning, capsys):
    run_command("solve", *arguments.split())
    assert json.loads(capsys.readouterr().out) == {"winning": winning}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["33Z", "2"], "MINE: not a card: Z"),
        (["3", "1 2"], "THEIRS: not a card: 1"),
        (["3-7", "2"], "MINE: 3-7 can be read in two ways"),
        (["333", "33R", "--beat", "大王"], "not 33333 RR"),
        ([" ", "2"], "MINE has no cards"),
        (["333444555666777888999", "2"], "more than 20"),
        (["3", "4", "--beat", "56"], "--beat: 56 is no combination"),
    ],
)
def test_impossible_cards_are_named(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        run_command("solve", *arguments)
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True)


def test_it_says_how_it_read_cards_that_were_not_in_its_own_letters(capsys):
    run_command("solve", "对3 RJ", "A2")
    assert capsys.readouterr().err == "ddz solve: MINE was read as 33R\n"


def test_a_position_beyond_the_budget_is_refused(capsys, monkeypatch):
    monkeypatch.setattr("game.solver.search.Solver.__init__.__defaults__", (1000,))
    with pytest.raises(SystemExit, match="1"):
        run_command("solve", "3345567789TJQKA22", "344668899TJQKA2BR")
    assert "too hard" in capsys.readouterr().err


def test_a_reader_who_leaves_gets_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, ROOT / "manage.py", "solve", "3", "4"]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=60)
    os.close(writing)
    assert (ended.stderr, ended.returncode) == (b"", 141)
