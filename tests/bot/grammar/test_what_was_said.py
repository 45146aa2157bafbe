"""Requests that once lost a part on the way, or were refused though the bot itself uses their words."""

import pytest

from tests.bot.languages import speak


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/tour 8 ending at a1", "from b1 to a1"),
        ("/tour 8 在a1结束", "from b1 to a1"),
        ("/tour 5 ending in a corner", "to a1"),
        ("/tour 8 to h8", "to h8\n"),
        ("/tour 8 from b1 to a corner", "from b1 to a1"),
        ("/tour 8 from a3 to a corner", "from a3 to h1"),
        ("/tour 8 d3 not closed warnsdorff", "An open tour"),
        ("/tour 6x5 b3 open", "every such tour ends a move from its start"),
        ("/tour 40x5 b3 open", "every such tour ends a move from its start"),
        ("/tour 8 a1 b3 open", "every tour between them is closed"),
        ("/tour 3 without b2 open", "every such tour ends a move from its start"),
        ("/tour 8 without d4 or e4", "8×8 without d4 e4"),
        ("/tour 6 起始点c3", "6×6 from c3"),
        ("/tour 騎士走棋盤", "8×8 from a1"),
        ("/tour 五行六列的棋盘", "6×5 from a1"),
        ("/tour 8 random not a1", "Is “a1” a hole, or a square not to start on?"),
        ("/tour 8 a1 or b1", "leave out “or”"),
        ("/tour 8 无所谓起点", "“无所谓起点”"),
        ("/tour 5 count random", "“random” here. These work: from, without, count, closed, private."),
        ("/tour 5 closed", "No closed tour of 5×5\n"),
        ("/tour how many closed tours from a1 on 5x5", "No tour of this board is closed."),
        ("/tour 6 从c3出发有多少条闭合路线", "9,862 closed tours"),
        ("/tour 9x10 count closed", "do not know how many closed tours"),
        ("/tour 8 去掉d4 e4 a1出发", "without d4 e4 from a1"),
        ("/tour 8x8出发 b2", "8×8 from b2"),
        ("/tour 8 a1为起点 h1为终点", "from a1 to h1"),
        ("/tour 8 a1起点 h1终点", "from a1 to h1"),
        ("/tour 8 终点h1起点a1", "from a1 to h1"),
        ("/tour 8 without d4 e4, a1 to h1", "Is “a1” a hole, or the start?"),
        ("/tour 8 去掉d4 e4，a1到h1", "Is “a1” a hole, or the start?"),
        ("/tour 8 without the centre, top left to h1", "Is “top left” a hole, or the start?"),
        ("/tour 8 without (5,4), (8,1) to (8,8)", "Is “row 8 col 1” a hole, or the start?"),
        ("/tour 8 without d4, e4, to h1", "without d4 e4 from"),
        ("/tour 8 a1 without d4, e4 to h1", "without d4 e4 from a1 to h1"),
        ("/tour 8 without a corner", "without a1 from"),
        ("/tour 8 去掉一个角", "without a1 from"),
        ("/queens show 8 third solution", "Solution 3 of 92"),
        ("/compare 6 dfs", "don't know the word “dfs”"),
        ("/queens show 八皇后最后一个解", "Solution 92 of 92"),
        ("/queens show 8 last", "Solution 92 of 92"),
        ("/queens show 8 distinct last", "12 of 12"),
        ("/queens show 8 random", " of 92"),
        ("/queens show 100 last", "can't show the last"),
        ("/queens solve 2 4 1 3 closed", "“closed”"),
        ("/queens play 4个皇后 自己玩", "4 queens · Coach"),
    ],
)
async def test_requests(chat, line, words):
    assert words in (await chat.type(line)).text


async def test_another_keeps_a_large_tour_open(chat):
    reply = await chat.type("/tour 200 e5 not closed")
    for _ in range(3):
        assert "An open tour from e5" in reply.text
        reply = await chat.press(reply, "Another")


async def test_another_after_random_has_another_start_also_by_way_of_still(chat):
    first = await chat.type("/tour 8 random")
    second = await chat.press(first, "Still", "Another")
    assert first.text.splitlines()[0] != second.text.splitlines()[0] and second.name == "tour.png"


async def test_the_bots_own_labels_are_words(chat):
    assert (await chat.type("/tour 8 a1 still")).data == (await chat.press(await chat.type("/tour 8 a1"), "Still")).data
    assert (await chat.type("/watch queens 4 tree")).data == (
        await chat.press(await chat.type("/watch queens 4"), "Tree")
    ).data
    box = await chat.press(await chat.type("/queens show 8"), "Go to")
    assert "Solution 17" in (await chat.see(await chat.ann.submit_modal(box.handle, {"text": "17th"}))).text


async def test_typed_moves_in_chinese(chat, monkeypatch):
    speak(monkeypatch, "zh-CN")
    await chat.type("/queens play")
    assert (await chat.type("/queens place 放在b1")).queens == {"b1"}
    assert not (await chat.type("/queens place 拿走b1")).queens


@pytest.mark.parametrize(
    "line",
    [
        *("/tour 5", "/tour 5 count", "/tour 5 b1", "/compare 5", "/watch queens 4", "/watch tour 4x3", "/standings"),
        *("/queens show 8", "/queens next", "/queens prev", "/queens count 8", "/queens solve 8 b4", "/tour 8 clsoed"),
        *("/queens show 3", "/queens solve 4 a1", "/queens count 6 without a2", "/tour 9 count", "/knight 4"),
    ],
)
async def test_private_works_wherever_a_reply_would_be_posted_and_stays_with_its_offers(chat, line):
    reply = await chat.type(f"{line} private")
    assert reply.private and "“private”" not in reply.text
    assert all("private" in control["custom_id"] for control in reply.controls if control["custom_id"][:4] == "run:")


async def test_browsing_in_private_leaves_the_channels_place_alone(chat):
    await chat.type("/queens show 8 17")
    assert "Solution 18" in (await chat.type("/queens next private")).text
    assert (await chat.press(await chat.type("/queens show 6 private"), "Next")).private
    assert "Solution 18" in (await chat.type("/queens next")).text


@pytest.mark.parametrize("line", ["/tour 8 without a1 h8", "/tour 999 closed", "/tour 1000x3"])
async def test_no_picture_is_sent_that_would_show_nothing(chat, line):
    reply = await chat.type(line)
    assert not reply.data and reply.labels


async def test_a_reply_does_not_repeat_its_button_or_time_the_default_algorithm(chat):
    assert "Try" not in (await chat.type("/tour 8 clsoed")).text
    assert "Solved by" not in (await chat.type("/tour 8 a1")).text
    assert "placements" in (await chat.type("/tour 5 a1 warnsdorff")).text


@pytest.mark.parametrize("line", ["/tour 6 no animation", "/tour 6 不要动画"])
async def test_no_animation_is_a_still(chat, line):
    assert (await chat.type(line)).name == "tour.png"


@pytest.mark.parametrize("line", ["/tour 4 still", "/tour 5 b1 to e5 still dfs", "/tour 999 closed still"])
async def test_an_offer_stays_still(chat, line):
    await chat.type(line.replace(" still", ""))  # so that its offers are in the cache
    refusal = await chat.type(line)
    assert (await chat.press(refusal, refusal.labels[0])).name == "tour.png"


async def test_another_command_is_not_offered_a_request_that_contradicts_itself(chat):
    refusal = await chat.type("/compare 5 a1 dfs warnsdorff")
    assert "dfs" in refusal.text and not any(label.startswith("/tour") for label in refusal.labels)
