"""The public names, as a program or a notebook uses them."""

import doctest
import re
from itertools import combinations
from pathlib import Path

import pytest

import render
import solvers
from solvers import Board, colours, knight, queens
from tests.support import referee

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
BOARD = Board(5, 5)


def test_the_examples_give_what_the_docs_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted and not failed
    assert (tmp_path / "conflict.png").read_bytes().startswith(b"\x89PNG")


def test_the_examples_use_every_public_name_and_no_other():
    code = "".join(example.source for example in doctest.DocTestParser().get_examples(PAGE.read_text("utf-8")))
    assert f"from solvers import {', '.join(solvers.__all__)}" in code
    for name, package in {"knight": knight, "queens": queens, "render": render}.items():
        assert set(re.findall(rf"\b{name}\.(\w+)", code)) == set(package.__all__)


def test_completions_and_conflicts_agree_with_the_referee():
    board, every = Board(6, 6), list(referee.solutions(6))
    for pair in combinations(board.indexes, 2):
        (file, rank), (other_file, other_rank) = map(board.locate, pair)
        holding = [files for files in every if (files[rank], files[other_rank]) == (file, other_file)]
        apart = abs(file - other_file), abs(rank - other_rank)
        assert sorted(queens.completions(6, iter(pair))) == holding
        assert bool(queens.find_conflicts(6, iter(pair))) == (0 in apart or apart[0] == apart[1])


@pytest.mark.parametrize("size", range(1, 9))
def test_the_queens_search_counts_what_it_shows(size):
    seen = []
    outcome = queens.backtrack(size, watch=seen.append)
    assert outcome.solution == next(referee.solutions(size), None)
    assert (outcome.placements, outcome.backtracks) == (len(seen), len(seen) - (size if outcome.solution else 0))


def test_a_watcher_may_keep_the_knights_paths():
    seen = []
    outcome = knight.backtrack(BOARD, 0, end=24, watch=seen.append)
    assert (seen[0], seen[-1], len(seen)) == ((0,), outcome.tour.squares, outcome.placements)
    assert outcome.tour.end == 24


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: knight.backtrack(BOARD, 25), ValueError, "square 25 is not on"),
        (lambda: knight.backtrack(BOARD, 0, end=-1), ValueError, "square -1 is not on"),
        (lambda: knight.backtrack(BOARD, 0, "auto"), ValueError, "dfs, recursive, edges, warnsdorff, not 'auto'"),
        (lambda: knight.backtrack(BOARD, 0, budget=0), ValueError, "budget"),
        (lambda: knight.find_tour(BOARD, "a1"), TypeError, "Board.parse"),
        (lambda: knight.check_tour(BOARD, [(0, 0)]), TypeError, "a square is a number"),
        (lambda: queens.solution(19, 1), ValueError, "numbered up to size 18"),
        (lambda: queens.solution(8, 93), ValueError, "has 92 solutions"),
        (lambda: queens.solutions(0), ValueError, "a board needs"),
        (lambda: queens.solutions(BOARD), TypeError, "whole numbers"),
        (lambda: queens.backtrack(-1), ValueError, "a board needs"),
        (lambda: queens.count(28, distinct=True), ValueError, "no count is known"),
        (lambda: queens.count(0, distinct=True), ValueError, "no count is known"),
        (lambda: queens.completions(8, ["b4"]), TypeError, "Board.parse"),
        (lambda: queens.find_conflicts(8, [9, 3, 9]), ValueError, "b2 is given twice"),
        (lambda: queens.squares_of([2, 4, 1, 3]), ValueError, "file 4, rank 1 is not on"),
        (lambda: render.queens_png(4, [16]), ValueError, "square 16 is not on"),
        (lambda: render.queens_png(4, [1.5]), TypeError, "a square is a number"),
    ],
)
def test_a_bad_argument_is_named_at_once(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    "solution",
    [
        queens.solution(6, 2),
        next(queens.solutions(6)),
        next(queens.completions(6, [1])),
        queens.complete(6, []),
        queens.backtrack(6).solution,
    ],
)
def test_a_solution_passes_as_its_position_and_still_equals_its_tuple(solution):
    files = tuple(solution)
    assert solution == files and repr(solution) == repr(files) and solution in {files}
    assert queens.find_conflicts(6, solution) == [] != queens.find_conflicts(6, files)
    assert queens.complete(6, solution) == solution
    assert render.queens_png(6, solution) == render.queens_png(6, queens.squares_of(files))
    with pytest.raises(ValueError, match="size 6 does not fit"):
        render.queens_png(8, solution)


def test_the_answer_to_a_coloured_board_passes_as_its_position():
    (answer,) = colours.solutions(colours.generate(5, seed=1))
    assert render.queens_png(5, answer) == render.queens_png(5, queens.squares_of(answer))


@pytest.mark.parametrize(
    ("function", "rest"),
    [(knight.find_tour, ()), (knight.finish_tour, ([0],)), (knight.check_tour, ([0],)), (knight.backtrack, (0,))],
)
def test_a_size_in_place_of_a_board_says_what_to_pass(function, rest):
    with pytest.raises(TypeError, match=r"such as Board\(8, 8\), not 8"):
        function(8, *rest)


def test_every_reason_is_a_sentence_of_its_own():
    sentences = {str(knight.NoTour(reason)) for reason in knight.Reason.__members__.values()}
    assert len(sentences) == len(knight.Reason.__members__)
    assert all(sentence[0].isupper() and sentence.endswith(".") for sentence in sentences)
