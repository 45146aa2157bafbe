"""The pictures of a search, decoded."""

import random

from PIL import Image, ImageSequence

from render import theme
from render.canvas import Canvas
from render.film import make_film
from render.search import Drawing, Mark, knight_step, queens_step
from solvers import Board
from solvers.trace import Level, Step, StepEvent
from tests.render.test_pictures import decode, shows


def squares_with(drawing, colour):
    image, board = decode(drawing.canvas.png()), drawing.canvas.board
    return {board.name(square) for square in board.indexes if shows(image, board, square, colour)}


def test_a_queens_step_shows_the_whole_stack():
    stack = [Level((), 0, (1, 2, 3)), Level((6,), 7), Level(tried=(9,))]
    drawing = queens_step(Board(4, 4), Step(7, StepEvent.EXHAUSTED, (0, 7), 3), stack)
    assert squares_with(drawing, theme.GOLD) == {"a1", "d2"}
    assert squares_with(drawing, theme.GREEN) == {"b1", "c1", "d1"}
    assert squares_with(drawing, theme.RED) == {"c2", "d2", "b3"}
    assert drawing.marks == {Mark.ATTACKED, Mark.UNTRIED, Mark.FAILED}


def test_a_knights_step_shows_the_moves_to_try_or_those_that_failed():
    board, path = Board(5, 5), (0, 11)
    onward = knight_step(board, Step(2, StepEvent.PLACE, path, 0), Level(left=(20, 22)), board.name)
    assert {"a5", "c5"} <= squares_with(onward, theme.GREEN) and not squares_with(onward, theme.RED)
    back = knight_step(board, Step(9, StepEvent.EXHAUSTED, path, 4), Level(tried=(20, 22)), board.name)
    assert squares_with(back, theme.RED) == {"b3", "a5", "c5"} and not squares_with(back, theme.GREEN)
    assert (onward.marks, back.marks) == ({Mark.UNTRIED}, {Mark.FAILED})


def test_a_film_keeps_to_its_size_however_large_its_frames():
    drawn = []

    def noise(step):
        drawn.append(step.number)
        canvas = Canvas(Board(8, 8))
        canvas.image.paste(Image.frombytes("L", (300, 300), random.Random(step.number).randbytes(90_000)))
        return Drawing(canvas)

    film = make_film([Step(number, StepEvent.PLACE, (0,), 0) for number in range(1, 101)], noise)
    cover, *shown = drawn
    assert len(film.data) <= 2_000_000 and len(list(ImageSequence.Iterator(decode(film.data)))) == len(drawn)
    assert shown == sorted(set(shown)) and shown[-1] == cover == 100
    assert shown[film.steps_before_skipping - 1] == film.steps_before_skipping < shown[film.steps_before_skipping] - 1
