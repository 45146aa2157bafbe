"""Squares as programs name them: the first row is on top, and the reply says how they were read."""

import random
import re
from collections import Counter

import pytest

from bot.cli import main
from bot.errors import BadRequest
from bot.games.queens import request as queens_game_request
from bot.queens import request as queens_request
from bot.tour.request import TourRequest, read_tour
from tests.bot.grammar.test_requests import READERS
from tests.bot.languages import speak
from tests.support.sweeps import slow_except

E5 = "Counting from 1 at the top left: row 4, column 5 is e5."
WAYS = ["8 (4,5)", "(4, 5)", "8 4 5", "8 row 4 col 5", "8 第4行第5列", "8 第四行，第五列", "8 第5列第4行", "8 行4列5"]
WAYS += [
    "8 column 5, row 4",
    "row=4 col=5",
    "8x8 4,5",
    "8 8 4 5",
    "[4, 5] 8",
    "８（４，５）",
    "8 row4col5",
    "8 Ne5",
    "Qe5",
]


@pytest.mark.parametrize("read", [read_tour, queens_request.read_given])
@pytest.mark.parametrize("typed", WAYS)
def test_ways_to_type_e5(read, typed):
    assert read(typed) == read("8 e5")


@pytest.mark.parametrize(
    ("read", "typed", "plainly"),
    [
        (read_tour, "8 8 8", "8 h1"),
        (read_tour, "(1,1)", "8 a8"),
        (read_tour, "8 0 0", "8 a8"),
        (read_tour, "8 (0,3)", "8 d8"),
        (read_tour, "8 (7,7) to (0,0)", "8 h1 to a8"),
        (read_tour, "8 1 1 1 8", "8 a8 h8"),
        (read_tour, "from 4 5", "8 e5"),
        (read_tour, "6 5", "6x5"),
        (read_tour, "6 5 c3", "6x5 c3"),
        (read_tour, "6 5 5 6", "6x5 f1"),
        (read_tour, "6 5 start:1,2", "6x5 b5"),
        (read_tour, "8 e5 start:(4,5)", "8 e5"),
        (read_tour, "1000 (1000,100)", "1000 cv1"),
        (read_tour, "8 Nf3", "8 f3"),
        (queens_request.read_given, "8 (8,8)", "8 h1"),
        (queens_request.read_given, "8 1 1 2 5", "8 a8 e7"),
        (queens_request.read_given, "4 [(0, 1), (1, 3)]", "4 b4 d3"),
        (queens_request.read_given, "8 1 1 2 5 3 8 4 6", "8 a8 e7 h6 f5"),
        (queens_request.read_given, "5 1 3 5 2 4", "5 a5 c4 e3 b2 d1"),
        (queens_request.read_given, "[5, 3, 1, 4, 2]", "5 e5 c4 a3 d2 b1"),
        (queens_request.read_given, "4 queens [1, 2, 3, 4]", "4 a4 b3 c2 d1"),
        (queens_request.read_given, "8 Qd1 b4", "8 d1 b4"),
        (queens_request.read_page, "(8, 17)", "8 17"),
        (queens_request.read_page, "12 (5,000)", "12 5000"),
    ],
)
def test_requests(read, typed, plainly):
    assert read(typed) == read(plainly)


def test_a_file_comes_before_a_piece():
    assert [read_tour(f"{side} Nf3").start % side for side in (369, 370)] == [5, 369]


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (
            read_tour,
            "6x5 (6,1)",
            "“row 6 col 1” is off the 6×5 board, whose rows run from 1 to 5 and columns from 1 to 6",
        ),
        (read_tour, "8 (0,8)", "rows run from 0 to 7"),
        (read_tour, "8x8 4", "what “4” is for"),
        (read_tour, "8 a1 8", "what “8” is for"),
        (read_tour, "8 row 4", "a row and a column together"),
        (read_tour, "8 row 4 row 5", "a row and a column together"),
        (read_tour, "6行5列", "a row and a column together"),
        (queens_request.read_given, "8 4", "what “4” is for"),
        (queens_request.read_given, "8 1 2 3", "what “3” is for"),
        (queens_request.read_given, "1 3 5 2 2", "in brackets"),
        (queens_request.read_page, "8 (4,5)", "no use for the square"),
        (queens_request.read_count, "8 8 8", "no use for the square"),
        (queens_game_request.read_move, "8 4 5", "Name one square or several"),
    ],
)
def test_refusals_name_the_cause(read, typed, cause):
    with pytest.raises(BadRequest, match=cause):
        read(typed)


def numbers_in(request):
    """Those that a request keeps, apart from its squares."""
    match request:
        case TourRequest(board):
            return [board.files, board.ranks]
        case queens_request.Page(size, number):
            return [size, size, number]
        case queens_game_request.TypedMove():
            return [number for square in request.placed for number in (square.row, square.column)]
    return [getattr(request, "size", request)] * 2


@pytest.mark.parametrize("read", slow_except([read_tour, queens_request.read_page, queens_request.read_given], READERS))
def test_no_number_is_dropped_in_silence(read):
    chance, accepted = random.Random(1), 0
    shapes = ["{}"] * 6 + [
        "({},{})",
        "[{}, {}]",
        "row {} col {}",
        "第{}行第{}列",
        "row {}",
        "from",
        "to",
        "closed",
        "#{}",
    ]
    for _ in range(1000):
        pool = chance.choices(range(10), k=3)  # few, so that they repeat
        parts = [chance.choice(["", "", "{}x{}"]), *chance.choices(shapes, k=chance.randint(0, 5))]
        typed = " ".join(part.format(*chance.choices(pool, k=2)) for part in parts)
        try:
            request = read(typed)
        except BadRequest:
            continue
        accepted += 1
        conversions = [square for square, _name in getattr(request, "conversions", ())]
        kept = numbers_in(request) + [number for square in conversions for number in (square.row, square.column)]
        assert Counter(map(int, re.findall(r"\d+", typed))) <= Counter(kept), typed
    assert accepted > 65


@pytest.mark.parametrize(
    ("command", "row", "name"),
    [
        ("/tour 6", 2, "a5"),
        ("/compare 5", 1, "a5"),
        ("/watch tour 6 warnsdorff", 2, "a5"),
        ("/queens solve 6", 2, "a5"),
        ("/tour 5", 2, "a4"),  # from which there is no tour
    ],
)
async def test_the_reply_says_how_it_read_them_and_is_otherwise_the_same(chat, command, row, name):
    by_row, by_name = await chat.type(f"{command} ({row},1)"), await chat.type(f"{command} {name}")
    line = f"Counting from 1 at the top left: row {row}, column 1 is {name}."
    assert line in by_row.text and "Counting" not in by_name.text
    assert by_row.data == by_name.data
    assert [each["custom_id"] for each in by_row.controls] == [each["custom_id"] for each in by_name.controls]


async def test_a_start_and_an_end_count_alike(chat):
    shown = await chat.type("/tour 8 (7,7) to (7,0)")
    assert "Counting from 0 at the top left: row 7, column 7 is h1; row 7, column 0 is a1." in shown.text
    assert "from h1 to a1" in shown.text and "Counting" not in (await chat.press(shown, "Still")).text


async def test_games(chat):
    assert E5 in (await chat.type("/knight 8 4 5")).text
    await chat.type("/queens play 8")
    placed = await chat.type("/queens place 4 5 e5 Qd1")
    assert E5 in placed.text and placed.queens == {"e5", "d1"}
    assert "rows run from 1 to 8" in (await chat.type("/queens place (9,1)")).text


async def test_a_shared_board_says_it_in_its_own_language(chat, monkeypatch):
    speak(monkeypatch, "zh-TW")
    await chat.type("/queens play 8")
    speak(monkeypatch, "en-US")
    text = (await chat.type("/queens place 第4行第5列")).text
    assert "橫的是行" in text and "第 4 行第 5 列是 e5" in text


async def test_autocomplete(chat, monkeypatch):
    async def first(command, option, typed):
        return (await chat.ann.autocomplete(chat.channel, command, option, typed))[0]

    choice = await first("tour", "board", "8 4 5")
    assert choice["name"] == "8x8 from e5" and E5 in (await chat.type(f"/tour {choice['value']}")).text
    assert (await first("queens place", "square", "4 5"))["name"] == "row 4 col 5"
    speak(monkeypatch, "zh-CN")
    name = (await first("queens place", "square", "4 5"))["name"]
    assert name == "行 4 列 5" and queens_game_request.read_move(name) == queens_game_request.read_move("4 5")


@pytest.mark.parametrize("line", ["tour 8 4 5", "tour (4,5) --json", "tour 7 (3,5) (1,2)"])
def test_the_terminal_says_it_beside_its_output(capsys, line):
    main(line.split())
    out, err = capsys.readouterr()
    assert "e5" in out and "Counting" not in out and "column 5 is e5" in err
