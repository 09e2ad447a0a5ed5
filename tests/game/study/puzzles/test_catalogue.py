import json
from collections import Counter
from datetime import date, timedelta

from game.solver.notation import read, read_position
from game.solver.search import Solver
from game.study.puzzles import catalogue
from game.study.puzzles.catalogue import Grade, Puzzle, Theme
from game.study.puzzles.making import finding, grading
from tests.game.solver import naive
from tests.support.commands import run_command

SHIPPED = list(catalogue.puzzles().values())


def test_the_export(capsys):
    run_command("puzzles", "export")
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(lines) >= 1000
    assert [line["id"] for line in lines] == list(range(1, len(lines) + 1))
    assert {tuple(line) for line in lines} == {("id", "mine", "theirs", "solution")}


def test_each_has_one_winning_move_which_is_no_obvious_one():
    for puzzle in SHIPPED[::8]:
        solver = Solver(position := read_position(puzzle.mine, puzzle.theirs))
        assert solver.winning_moves(position) == [read(puzzle.solution)], puzzle
        assert read(puzzle.solution) not in finding.obvious_moves(solver, position), puzzle


def test_a_naive_search_finds_the_same_solutions():
    for puzzle in [each for each in SHIPPED if len(each.mine + each.theirs) <= 10][::10]:
        start = puzzle.position
        outcomes = naive.outcomes(start.mine, start.theirs, (), start.rules)
        assert [move for move in outcomes if outcomes[move][0]] == [read(puzzle.solution)]


def test_no_two_are_alike():
    patterns = Counter(like for each in SHIPPED for like in finding.likenesses(each.position))
    assert set(patterns.values()) == {1}
    like = finding.likenesses(read_position("335K", "44A"))
    assert like & finding.likenesses(read_position("556A", "7JJ2")) == set()
    assert like & finding.likenesses(read_position("559A", "77J2"))


def test_the_ladder_rises_through_every_grade_and_theme():
    assert sorted(SHIPPED, key=lambda each: each.difficulty) == SHIPPED
    assert min(len(catalogue.labelled(grade)) for grade in Grade) >= 100
    assert min(len(catalogue.labelled(theme)) for theme in Theme) >= 1


def test_the_command_makes_the_shipped_puzzles_again(capsys):
    run_command("puzzles", "make", "--count", "5")
    made = [Puzzle.from_line(line) for line in capsys.readouterr().out.splitlines()]
    shipped = {(each.mine, each.theirs, each.difficulty, each.themes) for each in SHIPPED}
    assert len({(p.mine, p.theirs, p.difficulty, p.themes) for p in made} & shipped) == 5


def test_difficulty_is_a_guessers_luck_and_half_a_point_a_turn():
    # Of 33, A and 3, weighted 1, 1/2 and 1/3, only 33 wins: log2(11/6). Then A is forced.
    solver = Solver(position := read_position("33A", "2"))
    line = grading.main_line(solver, position)
    assert grading.difficulty(solver, line) == 1.87
    assert grading.themes(solver, line) == (Theme.KEEP_LEAD,)


def test_no_puzzle_of_the_day_comes_twice_in_a_year():
    year = [date(2027, 1, 1) + timedelta(days=n) for n in range(365)]
    assert len({catalogue.of_the_day(day) for day in year}) == 365
