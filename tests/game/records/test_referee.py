import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.records.referee import as_line
from game.records.verdicts import judge
from tests.game.records.samples import EXAMPLES, EXAMPLES_FILE, LINE, PRETTY, RECORD
from tests.support.commands import run_command
from tests.support.site import ROOT

ILLEGAL = json.dumps(RECORD | {"actions": [{"seat": 1, "do": "pass"}]})


@pytest.fixture
def referee(tmp_path):
    """Starts the real command in an empty folder, which must stay empty."""
    started = []

    def run(*arguments, **settings):
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [sys.executable, ROOT / "manage.py", "referee", *arguments],
            cwd=tmp_path,
            env=os.environ | {"DDZ_DATA_DIR": str(tmp_path / "data")} | settings,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
        )
        started.append(process)
        return process

    yield run
    for process in started:
        with process:
            process.kill()
    assert list(tmp_path.iterdir()) == []


def finish(process, text=""):
    output, errors = process.communicate(text, timeout=60)
    assert errors == ""
    return [json.loads(line) for line in output.splitlines()], process.returncode


def ask(process, text):
    process.stdin.write(text)
    process.stdin.flush()
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize(
    ("lines", "exit_code"), [([LINE], 0), ([ILLEGAL, LINE], 1), (["?", ILLEGAL, LINE], 2)]
)
def test_the_worst_verdict_gives_the_exit_code(referee, lines, exit_code):
    found, code = finish(referee("-"), "\n".join(lines))
    assert (len(found), code) == (len(lines), exit_code)


def test_a_file_that_cannot_be_read_does_not_stop_the_rest(referee):
    process = referee("没有.json", ".", EXAMPLES_FILE, PYTHONIOENCODING="ascii")
    (missing, folder, *rest), code = finish(process)
    assert missing["reason"] == "cannot read 没有.json: No such file or directory"
    assert folder["status"] == "invalid"
    assert [each["status"] for each in rest] == [each["expect"]["status"] for each in EXAMPLES]
    assert code == 2


def test_each_record_on_a_pipe_is_answered_as_it_arrives(referee):
    process = referee("-")
    assert ask(process, ILLEGAL + "\n")["status"] == "illegal"
    assert ask(process, "{oops\n")["line"] == 2
    assert ask(process, PRETTY)["status"] == "finished"


def test_a_reader_who_leaves_gets_no_traceback(referee):
    process = referee("-")
    ask(process, LINE)
    process.stdout.close()
    process.stdin.write(LINE)
    process.stdin.close()
    assert (process.stderr.read(), process.wait(timeout=60)) == ("", 141)


@pytest.mark.parametrize("level", ["easy", "normal", "master"])
def test_a_program_can_play_a_hand_against_the_bots(referee, level):
    process = referee("--suggest", level, "-")
    record = EXAMPLES[-1] | {"actions": [{"seat": 1, "do": "reveal", "dealt": 4}]}
    while (verdict := ask(process, json.dumps(record)))["status"] == "unfinished":
        assert ask(process, json.dumps(record)) == verdict
        assert verdict["suggest"]["seat"] == verdict["waiting"][0]
        record["actions"].append(verdict["suggest"])
    assert verdict["status"] == "finished"
    assert "suggest" not in verdict


def test_the_first_hint_can_be_suggested(tmp_path, capsys):
    records = [RECORD | {"actions": RECORD["actions"][:count]} for count in (0, -1)]
    (tmp_path / "hands.json").write_text(json.dumps(records))
    run_command("referee", str(tmp_path / "hands.json"), "--suggest=hint")
    asked, leading = (json.loads(line)["suggest"] for line in capsys.readouterr().out.splitlines())
    assert asked == {"seat": 0, "do": "pass"}
    assert set(leading["cards"].split()) == set(RECORD["actions"][-1]["cards"].split())


def test_it_is_a_management_command_too(tmp_path, capsys):
    (tmp_path / "hand.json").write_text(PRETTY)
    run_command("referee", str(tmp_path / "hand.json"))
    assert json.loads(capsys.readouterr().out)["deltas"] == [80, -40, -40]


def test_chinese_is_printed_as_characters(referee):
    process = referee("-", PYTHONIOENCODING="utf-8")
    output, _ = process.communicate(json.dumps(RECORD | {"rules": {"mode": "经典"}}), timeout=60)
    assert "经典" in output


@pytest.mark.parametrize(
    ("encoding", "is_terminal", "legible"),
    [("UTF8", False, "牌🐉"), ("gbk", True, "牌"), ("gbk", False, ""), ("cp1252", True, "")],
)
def test_what_cannot_be_shown_is_escaped(encoding, is_terminal, legible):
    verdict = {"reason": "牌🐉\ud800 \u2028\u202e\x85\x7f\\u724c"}
    line = as_line(verdict, SimpleNamespace(encoding=encoding, isatty=lambda: is_terminal))
    assert json.loads(line) == verdict
    assert "".join(character for character in line if character > "~") == legible


@pytest.mark.parametrize(
    "spell", [str.upper, lambda word: f" {chr(ord(word[0]) + 0xFEE0)}{word[1:]}"]
)
def test_names_are_read_in_any_case_or_width(spell):
    def respelt(entries):
        return {k: spell(v) if k in ("mode", "wild", "do") else v for k, v in entries.items()}

    for record in (each for each in EXAMPLES if each["expect"]["status"] != "invalid"):
        actions = list(map(respelt, record["actions"]))
        assert judge(record | {"rules": respelt(record["rules"]), "actions": actions}) == judge(
            record
        )
