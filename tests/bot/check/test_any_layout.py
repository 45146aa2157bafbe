"""Random right and wrong answers, in random layouts, are read as what they are and judged as the referee does."""

import random
from contextlib import suppress

import pytest

from bot.check.job.judging import Right, judge
from bot.check.reading import Found, read_answers, read_any
from bot.errors import Refusal
from solvers import Board, knight, queens
from tests.bot.check.printers import Printer
from tests.support import referee

BOARDS = [Board(*sides) for sides in [(5, 5), (6, 6), (8, 8), (8, 8), (4, 3), (5, 6), (3, 10), (11, 11)]]


def a_tour(chance, board):
    squares = knight.find_tour(board, 0, seed=chance.randrange(20)).squares
    places = [divmod(square, board.files) for square in squares]
    if chance.random() < 0.5:
        places.reverse()
    one, other = chance.sample(range(1, board.area), 2)
    match chance.choice(["right", "right", "swapped", "cut short"]):
        case "swapped":
            places[one], places[other] = places[other], places[one]
        case "cut short":
            del places[-2:]
    return places


def some_queens(chance, size):
    files = list(queens.solution(size, chance.randint(1, queens.count(size))))
    one, other = chance.sample([row for row in range(size) if 0 < files[row] < size - 1], 2)
    match chance.choice(["right", "right", "swapped", "doubled"]):
        case "swapped":
            files[one], files[other] = files[other], files[one]
        case "doubled":
            files[one] = files[other]
    return list(enumerate(files))


def a_page(seed):
    """The text, and each answer's puzzle, board, places and whether it is right."""
    chance = random.Random(seed)
    printer, count = Printer(chance), chance.choice([1, 1, 3])
    if chance.random() < 0.5:
        puzzle, board, form = "tour", chance.choice(BOARDS), printer.tour_form
        every = [a_tour(chance, board) for _ in range(count)]
        rights = [referee.is_tour(places, board.ranks, board.files) for places in every]
    else:
        size = chance.choice([5, 6, 8, 8, 9, 12])
        puzzle, board, form = "queens", Board(size, size), printer.queens_form
        every = [some_queens(chance, size) for _ in range(count)]
        rights = [referee.is_solution(places, size) for places in every]
    text = printer.page([form(places, board.ranks, board.files) for places in every])
    return text, [(puzzle, board, places, right) for places, right in zip(every, rights, strict=True)]


def as_read(answer):
    board = answer.board
    places = [(board.ranks - 1 - square // board.files, square % board.files) for square in answer.squares]
    return answer.puzzle, board, places if answer.puzzle == "tour" else sorted(places), isinstance(judge(answer), Right)


@pytest.mark.parametrize("hundred", range(6))
def test_any_answer_in_any_layout(hundred):
    for seed in range(100 * hundred, 100 * (hundred + 1)):
        text, printed = a_page(seed)
        assert [as_read(answer) for answer in read_answers(text)] == printed, f"{seed}\n{text}"


def test_a_right_answer_with_one_number_changed_or_lost_is_never_right():
    chance, judged = random.Random(1), 0
    for _ in range(600):
        printer, size = Printer(chance), chance.choice([5, 6, 8])
        places = [divmod(square, size) for square in knight.find_tour(Board(size, size), 0).squares]
        text = printer.steps(places, size, size)
        step = chance.randrange(10, size * size)
        damaged = text.replace(str(step), chance.choice(["", str(step + 1), "999", "x", f"{step} {step}"]), 1)
        with suppress(Refusal):
            assert not all(isinstance(judge(answer), Right) for answer in read_answers(damaged)), damaged
            judged += 1
    assert judged > 200


def test_any_text_gets_answers_or_a_refusal():
    chance, judged = random.Random(1), 0
    pieces = [*"0123456789 \n\n,.-|[]():Q/", " ", " ", "10 ", "a1 ", "c2", "(1,2)", "-1 ", "x", "word ", "0000", "aa1 "]
    for _ in range(4000):
        text = "".join(chance.choices(chance.sample(pieces, 6), k=chance.randint(1, 60)))
        with suppress(Refusal):
            judged += len([judge(answer) for answer in read_answers(text)])
    assert judged > 100


def test_looking_for_holes_and_colours_changes_no_other_reading():
    for seed in range(200):
        text, *_answers = a_page(seed)
        assert read_any(text) == Found(read_answers(text), [])
