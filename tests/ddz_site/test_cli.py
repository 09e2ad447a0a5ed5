"""What `ddz` says of itself."""

import re

import pytest
from django.core.management import get_commands

from ddz_site import __version__, cli
from tests.support.site import ROOT, Site


def test_the_version_is_ours_and_heads_the_changelog(tmp_path):
    assert Site(tmp_path / "none").ddz("--version").stdout == f"ddz {__version__}\n"
    assert not (tmp_path / "none").exists()
    assert re.search(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text())[1] == __version__


@pytest.mark.parametrize(
    ("arguments", "environment", "line"),
    [
        ([], {"LC_ALL": "zh_CN.UTF-8"}, "启动网站"),
        (["--help"], {"DDZ_TIME_ZONE": "Mars/Olympus"}, "start the site"),
    ],
)
def test_the_menu_has_a_line_for_each_command_of_our_own(tmp_path, arguments, environment, line):
    outcome = Site(tmp_path, **environment).ddz(*arguments)
    listed = dict(re.findall(r"(?m)^  (\w+) +(.+)", outcome.stdout))
    assert (outcome.returncode, list(listed), listed["serve"]) == (0, [*cli.commands()], line)


def test_the_menu_lacks_none_of_ours_and_has_none_of_djangos():
    ours = {
        name
        for name, app in get_commands().items()
        if app.partition(".")[0] in ("ddz_site", "accounts", "game", "leaderboard")
    }
    ours |= set(cli.STANDALONE_COMMANDS)
    assert set(cli.commands()) == ours - {"migrate"}  # which `serve` runs by itself


def test_help_knows_the_commands_that_need_no_site(tmp_path):
    assert Site(tmp_path).ddz("help", "referee").stdout.startswith("usage: ddz referee")
