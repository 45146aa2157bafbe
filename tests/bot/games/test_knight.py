import re

import pytest

from bot.chat.payload import _height_on_a_phone
from bot.games.knight.kind import _hint
from bot.i18n import using_locale
from render import theme
from render.layout import lay_out
from solvers import Board, knight
from solvers.knight.game import Advice, Game
from solvers.knight.hints import Explanation, Why
from tests.bot.languages import LOCALES
from tests.support.referee import points


async def test_hints_ride_the_knight_home(chat):
    board = await chat.type("/knight")
    assert "5×5" in board.text and board.labels == ["b3", "c2", "Undo", "Redo", "Hint", "More"]
    for _ in range(24):
        board = await chat.press(board, "Hint")
        board = await chat.press(board, re.search(r"💡.*?([a-e]\d)", board.status)[1])
    assert "Solved! All 25 squares, with 24 hints" in board.text and board.image.format == "GIF"
    assert "visited 1 of 25" in (await chat.press(board, "Play again")).text


async def test_a_stuck_knight_goes_back_in_one_press(chat):
    board = await chat.press(await chat.type("/knight 5 c3"), "e4", "c5", "b3", "d4", "c2", "a1")
    assert "Stuck on a1, after 7 of 25" in board.status and "red cross" in (await chat.press(board, "Rules")).text
    await chat.restart()
    hinted = await chat.press(await chat.type("/knight"), "Hint")
    assert "can no longer reach" in hinted.status and "Go back 4 moves to c5" in hinted.status
    back = await chat.press(hinted, "Back to c5")
    assert "on c5 and has visited 3" in back.text and "💡" in (await chat.press(back, "Hint")).text
    ended = await chat.press(back, "Undo", "Give up")
    assert "as far as c5" in ended.text and ended.image.n_frames == 26
    assert "Stuck on a1" in (await chat.press(ended, "Undo")).text


@pytest.mark.parametrize(
    ("moves", "words", "ringed"),
    [("e4 c5 b3 d4", "a1, a4 each have one way in left", "a4"), ("e4 c5 b3 d4 c2 e1", "no longer reach a1", "a1")],
)
async def test_a_hint_gives_a_reason_and_rings_its_square(chat, moves, words, ringed):
    board = await chat.press(await chat.type("/knight 5 c3"), *moves.split())
    hinted, layout = await chat.press(board, "Hint"), lay_out(Board(5, 5))
    assert words in hinted.status
    x, y = layout.centre(Board(5, 5).parse(ringed))
    rim = (x + round(0.42 * layout.cell), y)
    assert hinted.image.convert("RGB").getpixel(rim) == theme.RED != board.image.convert("RGB").getpixel(rim)


async def test_undo_restart_and_reasons(chat):
    board = await chat.press(await chat.type("/knight 8 d4"), "e6", "g7", "Undo")
    assert "Ann took back g7" in board.text and "on e6" in board.text
    assert "a2 is light" in (await chat.type("/knight 5 a2")).text
    assert (await chat.type("/knight 5 a2 private")).private
    board = await chat.press(board, "Restart")
    assert len(points(" ".join(board.labels))) == 8 and "on e6" in (await chat.press(board, "Undo")).text


async def test_of_two_moves_from_one_square_the_second_is_explained(chat):
    anns = await chat.type("/knight")
    bobs = await chat.type("/knight 5 a1", by=chat.bob)
    await chat.press(anns, "b3")
    redrawn = await chat.press(bobs, "c2", by=chat.bob)
    assert "Ann rode to b3" in redrawn.text and "Bob chose c2, and nothing changed" in redrawn.text


async def test_a_finished_tour_that_closes_explains_its_dashed_line(chat):
    tour = knight.find_tour(Board(10, 3), 0, closed=True)
    won = await chat.press(await chat.type("/knight 10x3 a1"), *map(tour.board.name, tour.squares[1:]))
    assert "Solved" in won.text and "dashed line" in won.text


@pytest.mark.parametrize("locale", LOCALES)
def test_the_longest_hints_fit_three_lines_of_a_phone(locale):
    tour = knight.find_tour(Board(12, 12), 0)
    game, doomed = Game(tour.board, tuple(tour.squares[:120])), list(Why)[:4]
    for why in Why:
        ringed = (140,) if why is Why.DEAD_END else (140, 141, 142, 143)
        advice = Advice(tour, 100 if why in doomed else 120, True, 139, Explanation(why, ringed))
        with using_locale(locale):
            assert _height_on_a_phone(_hint(game, advice)) <= 3, why
