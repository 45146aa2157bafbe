"""Control ids: old ones keep working, and any id at all gets an answer."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import admission
from bot.chat.controls import CONTROLS
from tests.support.known import FIXTURES

LINES = (FIXTURES / "control_ids.txt").read_text(encoding="utf-8").splitlines()
FROZEN = [line.split(" => ") for line in LINES if not line.startswith("#")]


@pytest.fixture
def old_games(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection:
        connection.executescript((FIXTURES / "format_0001.sql").read_text())


def test_every_kind_of_control_is_frozen():
    assert {custom_id.split(":")[0] for custom_id, _words in FROZEN} == set(CONTROLS)


def test_an_id_holds_every_argument_however_it_is_passed():
    assert CONTROLS["browse.step"].id(8, by=-1, number=17) == "browse.step:8:17:-1"
    with pytest.raises(TypeError):
        CONTROLS["browse.step"].id(8, by=-1)


async def test_ids_of_the_first_release_still_work(old_games, chat, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("UPDATE games SET owner_id = ? WHERE owner_id = 1", [chat.channel.id])
        connection.execute("UPDATE games SET owner_id = ? WHERE personal", [chat.ann.id])
        connection.execute("UPDATE dailies SET user_id = ?", [chat.ann.id])
    message = await chat.type("/help")
    for custom_id, words in FROZEN:
        custom_id, _, value = custom_id.partition(" <= ")
        message.controls = [{"type": 2, "style": 2, "label": "it", "custom_id": custom_id}]
        if value:
            message.controls = [{"type": 3, "custom_id": custom_id, "options": [{"label": "it", "value": value}]}]
        result = await chat.use(message, "it")
        assert words in (result.modal["title"] if result.modal else (await chat.see(result, message)).text), custom_id


async def explore(strategy, examples, scenario):
    """Hypothesis, on a thread of its own, feeding a scenario that runs in this test's task."""
    loop, cases, verdicts = asyncio.get_running_loop(), asyncio.Queue(), asyncio.Queue()

    @settings(max_examples=examples)
    @given(strategy)
    def drive(case):
        loop.call_soon_threadsafe(cases.put_nowait, [case])
        if error := asyncio.run_coroutine_threadsafe(verdicts.get(), loop).result():
            raise error

    driver = asyncio.ensure_future(asyncio.to_thread(drive))
    driver.add_done_callback(lambda _: cases.put_nowait(None))
    while case := await cases.get():
        try:
            verdicts.put_nowait(await scenario(*case))
        except Exception as error:
            verdicts.put_nowait(error)
    await driver


PARTS = st.sampled_from(["", "0", "1", "-1", "3", "8", "121", "9" * 25, "+a1", "-z9", "hint", "undo.x", "5 a1", "4 a1"])
PARTS |= st.sampled_from(["2026-03-02", "0001-01-01", "5 random", "5 a2 dfs", "nan", "tour"]) | st.text(max_size=5)


@st.composite
def mutated_ids(draw):
    parts = draw(st.sampled_from(FROZEN))[0].partition(" <= ")[0].split(":")
    for _ in range(draw(st.integers(1, 2))):
        index = draw(st.integers(0, len(parts)))
        parts[index : index + 1] = [draw(PARTS)]
    return ":".join(parts)[:100] or "?"


async def test_any_id_gets_an_answer_or_a_refusal(chat):
    message = await chat.type("/help")

    async def scenario(custom_id):
        message.controls = [{"type": 2, "style": 2, "label": "it", "custom_id": custom_id}]
        result = await chat.use(message, "it")
        assert result.modal or "went wrong" not in (await chat.see(result, message)).text

    await explore(mutated_ids(), 400, scenario)


async def test_whole_games_with_stale_screens(chat):
    """Press anything on any earlier state of the message: the stored game is always the one last shown."""

    async def scenario(case):
        command, presses = case
        screens = [await chat.type(command)]
        for age, choice in presses:
            screen = screens[max(0, len(screens) - 1 - age)]
            labels = [e["label"] for c in screen.controls if not c.get("disabled") for e in c.get("options", [c])]
            answer = await chat.press(screen, labels[choice % len(labels)])
            assert "went wrong" not in answer.text and "can't read" not in answer.text
            if answer.data:
                screens.append(answer)
        if "Play again" not in screens[-1].labels:
            assert (await chat.type(command.rstrip("0123456789").removesuffix(" classic "))).data == screens[-1].data

    commands = st.sampled_from(["/queens play 4", "/queens play classic 4", "/queens play 5", "/knight 5", "/daily"])
    presses = st.lists(st.tuples(st.sampled_from([0, 0, 0, 1, 2]), st.integers(-4, 99)), min_size=5, max_size=16)
    await explore(st.tuples(commands, presses), 25, scenario)


async def test_a_stored_game_that_cannot_be_read(chat, tmp_path):
    board = await chat.type("/queens play")
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection, connection:
        connection.execute("UPDATE games SET state = 'what'")
    refusal = await chat.press(board, "a1")
    assert refusal.private and "can't read this channel's game" in refusal.text
    assert "could not read" in (await chat.type("/queens play")).text


async def test_past_a_persons_limit_nothing_changes(chat):
    chat.clock.tick = 0
    for _ in range(admission.PER_PERSON):
        await chat.type("/queens next")
    refusal = await chat.type("/queens next")
    assert refusal.private and "busy" in refusal.text
    assert "Solution 31 of" in (await chat.type("/queens next", by=chat.bob)).text
    chat.clock.now += admission.PER_SECONDS
    assert "Solution 32 of" in (await chat.type("/queens next")).text


async def test_our_own_failure_gets_a_private_apology_and_a_traceback(chat, monkeypatch, caplog):
    monkeypatch.setattr("bot.words.queens.heading", None)
    apology = await chat.type("/queens show 8")
    assert apology.private and "Sorry" in apology.text and not chat.channel.history(viewer=chat.bob)
    assert "TypeError" in caplog.text
    caplog.clear()


async def test_sent_views_do_not_pile_up(chat):
    await chat.press(await chat.type("/daily"), "Hint")
    await chat.use(await chat.type("/queens show 8"), "Go to")
    store = chat.env.bot._connection._view_store
    assert not (store._views or store._synced_message_views or store._modals) and len(store._dynamic_items) == 1
