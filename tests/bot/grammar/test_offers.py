"""What was understood but cannot be done comes with a button for the nearest thing that can."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.reply import Tone
from bot.tour.job import solving
from bot.tour.job.alternatives import alternatives
from bot.tour.request import TourRequest
from bot.watch import request as watch_request
from solvers import Board
from tests.support.chat import driven
from tests.support.sweeps import slow_except


def is_answer(seen):
    """A refusal has no title, and a reply that denies its request has a red edge."""
    if seen.is_dialog:
        return True
    embed = seen.handle.embeds[0]
    return bool(embed.title) and embed.colour.value != Tone.SETBACK


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("/tour 7 closed", ["/tour 8x8 from a1 closed", "/tour 7x7 from a1"]),
        ("/tour 4", ["/tour 5x5 from a1"]),
        ("/tour 4 random", ["/tour 5x5 from random"]),
        ("/tour 5 b1", ["/tour 5x5 from a1"]),
        ("/tour 5 random to e4", ["/tour 5x5 from random to d4"]),
        ("/tour 8 a1 h8", ["/tour 8x8 from a1 to g8"]),
        ("/tour 8 a1 h1 closed", ["/tour 8x8 from a1 to c2 closed", "/tour 8x8 from a1 to h1"]),
        ("/tour 40x2 c2", ["/tour 40x3 from c2"]),
        ("/tour 8 a1 warnsdorf", ["/tour 8x8 from a1 warnsdorff"]),
        ("/tour six c3 clsoed", ["/tour 6x6 from c3 closed"]),
        ("/tour 8 i9", ["/tour 8x8 from h8"]),
        ("/tour -6", ["/tour 6x6 from a1"]),
        ("/tour 101 a1 c1 dfs", ["/tour 101x101 from a1 to c1"]),
        ("/tour 31 recursive", ["/tour 31x31 from a1"]),
        ("/tour 5000x3", ["/tour 1000x3 from a1"]),
        ("/compare 5 a2", ["/compare 5x5 from a1"]),
        ("/watch tour 4", ["/watch tour 5x5 from a1 dfs"]),
        ("/watch tour 9 auto", ["/tour 9x9 auto"]),
        ("/compare 6 random warnsdorff", ["/tour 6x6 random warnsdorff"]),
        ("/watch queens 9", ["/watch queens 8"]),
        ("/knight 4 private", ["/knight 5x5 from a1 private"]),
        ("/queens play 12 clasic", ["/queens play 10 classic", "/queens play 10 classic private"]),
        ("/queens play 3", ["/queens play 4", "/queens play 4 private"]),
        ("/compare 8 queens", ["/queens show 8"]),
        ("/compare 十二皇后", ["/queens show 12"]),
        ("/tour 8 (9,1)", ["/tour 8x8 from a1"]),
        ("/queens show 8 93", ["/queens show 8 92"]),
        ("/tour puzzle", ["/knight puzzle", "/knight puzzle private"]),
        ("/knight 5 count", ["/tour 5x5 count"]),
        ("/queens show 8 b4 f2", ["/queens solve 8 b4 f2", "/queens show 8"]),
        ("/queens show 八皇后有多少个解", ["/queens count 8"]),
        ("/queens solve b1 d2 a3 c4", ["/queens solve 4 b1 d2 a3 c4"]),
        ("/tour 8 without a1 c1 e1 g1 b2 d2", ["/tour 8x8 from random"]),
        ("/tour 4 a1 without b2", ["/tour 5x5 from a1"]),
        ("/queens solve 13 without d4", ["/queens solve 13"]),
        ("/queens solve 13 b4 avoid 5 4", ["/queens solve 13 b4"]),
        ("/queens show 3", ["/queens show 4"]),
        ("/queens next 8", ["/queens show 8"]),
        ("/queens prev 8 93 private", ["/queens show 8 92 private"]),
        ("/queens count 28", ["/queens count 27"]),
        ("/queens solve 8 a1 c2 e3 b4 d5", ["/queens solve 8 a1 e3"]),
        ("/queens solve 8 c3 a1 f2", ["/queens solve 8 a1 f2"]),
        ("/queens solve 3 b1", ["/queens solve 4"]),
        ("/queens solve 8 i4", ["/queens solve 8 h4"]),
    ],
)
async def test_the_nearest_request_is_a_button(chat, line, offers):
    dead_end = await chat.type(line)
    assert dead_end.labels == offers and not is_answer(dead_end)
    for offer in offers:
        answer = await chat.press(dead_end, offer)
        assert is_answer(answer) and answer.private == ("private" in offer)


@pytest.mark.parametrize(
    "line",
    [
        *("/tour 8 1a", "/tour 8 a1 forbidden d4 e4", "/tour 8 unclosed", "/tour 8 nicht closed", "/tour 8 !closed"),
        *("/tour 8 a1 经过e4", "/tour 8 a1 8", "/tour 8 row 4", "/tour 8 top corner", "/tour 8 to closed"),
        *("/queens play 8 colourless", "/queens show 8 indistinct", "/queens show 12 5 000", "/queens solve 8 1 2 3"),
    ],
)
async def test_nothing_is_offered_if_part_of_the_text_was_not_understood(chat, line):
    refusal = await chat.type(line)
    assert refusal.private and not refusal.labels and "Try /" in refusal.text


async def test_the_buttons_under_a_reason_are_introduced(chat):
    for line in ("/tour 4", "/queens show 3", "/queens solve 4 a1"):
        assert "The nearest request that works:" in (await chat.type(line)).text


async def test_a_move_is_never_guessed(chat):
    await chat.type("/queens play")
    for typed in ("z9", "b1 dd"):
        refusal = await chat.type(f"/queens place {typed}")
        assert refusal.private and not refusal.labels and "Try /queens place" not in refusal.text


@pytest.mark.parametrize("typed", ["no", "5x5", "8 17", "a1", " ", "#"])
async def test_go_to_takes_only_a_number(chat, typed):
    shown = await chat.type("/queens show 8 17")
    refusal = await chat.see(await chat.ann.submit_modal(await chat.use(shown, "Go to"), {"text": typed}), shown)
    assert (
        refusal.private
        and "Choose a number from 1 to 92." in refusal.text
        and "Solution 17" in (await chat.now(shown)).text
    )


COMMANDS = ["/tour", "/tour", "/tour", "/knight", "/queens play", "/queens show", "/queens count", "/queens solve"]
COMMANDS += ["/watch queens"]
BOARDS = ["", "0", "1", "2", "3", "4", "5", "7", "8", "13", "21", "3x6", "8x3", "4x9", "2x30", "5000x4", "-5", "5.5"]
WORDS = ["a1", "b1", "b2", "c3", "d2", "e5", "h8", "z99", "a0", "closed", "random", "to", "clsoed", "six", "?", "93"]
LINES = st.tuples(st.sampled_from(COMMANDS), st.sampled_from(BOARDS), st.lists(st.sampled_from(WORDS), max_size=3))


@pytest.mark.slow
async def test_every_offer_leads_to_an_answer(chat):
    pressed = []

    async def follow(seen, mistyped):
        """A mistyped request is mended without a search, so what it meant may prove impossible, and offer again."""
        assert seen.labels or (mistyped and "Try /" in seen.text), seen.text
        for label in seen.labels:
            pressed.append(label)
            answer = await chat.press(seen, label)
            if not is_answer(answer):
                assert mistyped and not answer.private, (label, answer.text)
                await follow(answer, mistyped=False)

    async def scenario(line):
        if not is_answer(seen := await chat.type(line)):
            await follow(seen, mistyped=seen.private)

    @settings(max_examples=100)
    @given(LINES)
    def drive(run, parts):
        command, board, words = parts
        run(scenario(" ".join([command, board, *words])))

    chat.clock.tick = 1
    await driven(drive)
    assert len(pressed) > 50


@pytest.mark.parametrize("files", slow_except([2, 5], range(1, 9)))
def test_every_impossible_tour_of_a_small_board_has_alternatives_within_the_limits(files):
    for ranks, closed in product(range(1, 9), (False, True)):
        board = Board(files, ranks)
        for start, end in product(board.indexes[::3], (None, board.indexes[-1])):
            request = TourRequest(board, start, closed, end, "dfs")
            if start != end and not solving.has_tour(request):
                nearest = alternatives(request)
                assert nearest and all(map(solving.has_tour, nearest)), request
                assert [watch_request.read_watched_tour(str(each)) for each in nearest] == nearest
