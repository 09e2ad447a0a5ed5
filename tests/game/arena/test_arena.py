import re
import sys

import pytest

from game.arena import command
from game.arena.match import Match, Side, estimate
from game.bots import Level
from game.bots.levels import BOTS
from game.engine import Rules, shuffle
from game.engine.cards import DECK
from game.engine.moves import Holding
from game.solver.notation import write
from tests.game.bots.hands import RULE_SETS, require_training_group
from tests.support.commands import run_command


def arena(capsys, *arguments):
    run_command("arena", *arguments)
    return capsys.readouterr().out


def figure(report, label):
    return float(re.search(rf"^{label} +([-+.\d]+) ± [.\d]+ \(95%\)$", report, re.M)[1])


@pytest.mark.parametrize("with_auction", [False, True])
def test_a_bot_draws_with_itself_because_each_deal_is_played_from_both_sides(with_auction):
    rules, bot = RULE_SETS["happy"], BOTS[Level.EASY]
    match = Match(rules, Side(bot), Side(bot), with_auction)
    for seed in "123456":
        match.play(shuffle(rules, seed))
    assert (match.win_rate(), match.points()) == ((0.5, 0), (0, 0))
    assert any(alone.points for alone, _ in match.outcomes)


def test_the_interval():
    assert estimate([0, 1] * 50) == pytest.approx((0.5, 0.0985), abs=1e-4)


@pytest.mark.parametrize("pair", [("normal", "easy"), ("master", "normal")])
def test_each_level_beats_the_one_below(capsys, pair):
    report = arena(capsys, *pair, "--deals=30", "--seed=test")
    assert figure(report, "win rate") > 0.55
    assert figure(report, "points per game") > 0
    assert f"ms a move, {pair[0]}" in report


def test_a_seed_repeats_a_run_and_without_one_the_deals_are_fresh(capsys):
    arguments = ("normal", "easy", "--deals=3", "--auction")
    first, second = (arena(capsys, *arguments).splitlines() for _ in range(2))
    assert first[0] != second[0]
    again = arena(capsys, *arguments, "--seed", first[0].split()[-1]).splitlines()
    assert again[:3] == first[:3]


def test_with_one_card_player_only_the_auction_differs(capsys):
    report = arena(capsys, "normal", "easy", "--cards-by=easy", "--deals=10", "--seed=1")
    assert figure(report, "points per game") != 0


def test_the_flags_set_the_rules(capsys, monkeypatch):
    played = []
    monkeypatch.setattr(command, "shuffle", lambda *args: played.append(args[0]) or shuffle(*args))
    arena(capsys, "hint", "easy", "--deals=2", "--loose-wings", "--clumped")
    assert played == [Rules.of("classic", loose_wings=True, deal="clumped")] * 2


def test_our_combinations_are_rlcards_with_both_options():
    require_training_group()
    from game.arena import rlcard_agent

    moves = Holding(DECK).moves(Rules.of("classic", four_with_two=True, loose_wings=True))
    names = {write(sorted(move.ranks)) for move in moves}
    assert names == set(rlcard_agent.ACTION_2_ID) - {"pass"}


def test_rlcard_keeps_to_our_combinations_and_loses(capsys):
    require_training_group()
    report = arena(capsys, "master", "rlcard", "--deals=25", "--seed=test")
    assert figure(report, "win rate") > 0.75


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("master rlcard --wild=card", "rlcard cannot play with wild cards"),
        ("rlcard easy --auction", "rlcard cannot bid"),
        ("easy hint --auction", "hint cannot bid"),
        ("easy easy --mode=happy --wild=card", "wild cannot be card with happy rules"),
        ("easy rlcard", "--group training"),
    ],
)
def test_what_cannot_be_played_is_refused(capsys, monkeypatch, arguments, cause):
    monkeypatch.delitem(sys.modules, "game.arena.rlcard_agent", raising=False)
    monkeypatch.delattr("game.arena.rlcard_agent", raising=False)
    monkeypatch.setitem(sys.modules, "rlcard.games.doudizhu.utils", None)
    with pytest.raises(SystemExit, match="2"):
        run_command("arena", *arguments.split())
    assert cause in capsys.readouterr().err


def test_an_unknown_player_is_refused_with_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        run_command("arena", "easy", "hard")
    assert "master, hint, rlcard, stdio:COMMAND" in capsys.readouterr().err


@pytest.mark.parametrize("deals", ["1", "-5", "many"])
def test_the_number_of_deals_is_checked(deals, capsys):
    with pytest.raises(SystemExit, match="2"):
        run_command("arena", "easy", "easy", f"--deals={deals}")
    assert "whole number of 2 or more" in capsys.readouterr().err
