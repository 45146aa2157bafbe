"""Control ids: old ones keep working, and any id at all gets an answer."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import admission
from bot.chat.controls import CONTROLS
from tests.support.chat import driven
from tests.support.known import FIXTURES

LINES = (FIXTURES / "control_ids.txt").read_text(encoding="utf-8").splitlines()
FROZEN = [line.split(" => ") for line in LINES if not line.startswith("#")]


@pytest.fixture
def old_games(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection:
        connection.executescript((FIXTURES / "format_0001.sql").read_text())


def test_every_kind_of_control_is_frozen():
    assert {custom_id.split()[0].split(":")[0] for custom_id, _words in FROZEN} == set(CONTROLS)


def test_an_id_holds_every_argument_however_it_is_passed():
    assert CONTROLS["browse.step"].id(8, by=-1, number=17) == "browse.step:8:17:-1"
    with pytest.raises(KeyError, match="number"):
        CONTROLS["browse.step"].id(8, by=-1)


@pytest.fixture
async def message(old_games, chat, tmp_path):
    """Any message, in a channel that has the old games."""
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("UPDATE games SET owner_id = ? WHERE owner_id = 1", [chat.channel.id])
        connection.execute("UPDATE games SET owner_id = ? WHERE personal", [chat.ann.id])
        connection.execute("UPDATE dailies SET user_id = ?", [chat.ann.id])
    return await chat.type("/help")


async def test_ids_of_every_release_still_work(old_games, chat, message):
    for custom_id, words in FROZEN:
        custom_id, _, value = custom_id.partition(" <= ")
        custom_id, *beside = custom_id.split(" beside ")
        message = await chat.type("/help")
        result = await chat.use_id(message, custom_id, value, beside)
        assert words in (result.modal["title"] if result.modal else (await chat.see(result, message)).text), custom_id


@pytest.mark.parametrize(
    ("custom_id", "stale", "fresh", "done"),
    [
        ("queens.act:101:restart", "queens.act:101:undo.1.1", "queens.act:101:undo.2.3", "0 of 4"),
        ("queens.act:101:giveup", "queens.act:101:undo.2.2", "queens.act:101:undo.2.3", "Given up"),
        ("knight.act:105:restart", "knight.undo:105:8", "knight.undo:105:21", "visited 1 of"),
        ("daily.act:2026-03-02:restart", "daily.act:2026-03-02:undo.0.0", "daily.act:2026-03-02:undo.1.1", "2 of 7"),
    ],
)
async def test_an_old_copy_from_the_first_release_is_safe_too(old_games, chat, message, custom_id, stale, fresh, done):
    assert "moved on" in (await chat.press_id(message, custom_id, beside=[stale])).text
    assert done in (await chat.press_id(message, custom_id, beside=[fresh])).text


PARTS = st.sampled_from(["", "0", "1", "-1", "3", "8", "121", "9" * 25, "+a1", "-z9", "hint", "undo.x", "5 a1", "4 a1"])
PARTS |= st.sampled_from(["2026-03-02", "0001-01-01", "5 random", "5 a2 dfs", "nan", "tour", "@9", "<a1"]) | st.text(
    max_size=5
)


@st.composite
def mutated_ids(draw):
    parts = draw(st.sampled_from(FROZEN))[0].partition(" <= ")[0].split(":")
    for _ in range(draw(st.integers(1, 2))):
        index = draw(st.integers(0, len(parts)))
        parts[index : index + 1] = [draw(PARTS)]
    return ":".join(parts)[:100] or "?"


@pytest.mark.slow
async def test_any_id_gets_an_answer_or_a_refusal(old_games, chat, message):
    async def scenario(custom_id):
        result = await chat.use_id(message, custom_id)
        assert result.modal or "went wrong" not in (await chat.see(result, message)).text

    @settings(max_examples=200)
    @given(mutated_ids())
    def drive(run, custom_id):
        run(scenario(custom_id))

    await driven(drive)


async def test_a_stored_game_that_cannot_be_read(chat, tmp_path):
    board = await chat.type("/queens play")
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection, connection:
        connection.execute("UPDATE games SET state = 'what'")
    refusal = await chat.press(board, "a1")
    assert refusal.private and "can't read the stored game" in refusal.text
    assert "could not read" in (await chat.type("/queens play")).text


async def test_brisk_tapping_is_within_the_limit(chat):
    step, chat.clock.tick = await chat.press(await chat.type("/watch queens 6"), "Step through"), 0
    for _ in range(45):
        chat.clock.now += 0.25
        step = await chat.press(step, "Forward")
    assert "Step 46 of" in step.status


async def test_past_a_persons_limit_nothing_changes(chat):
    chat.clock.tick = 0
    for _ in range(admission.PER_PERSON):
        await chat.type("/queens next")
    refusal = await chat.type("/queens next")
    assert refusal.private and "busy" in refusal.text
    assert f"Solution {admission.PER_PERSON + 1} of" in (await chat.type("/queens next", by=chat.bob)).text
    chat.clock.now += admission.PER_SECONDS
    assert f"Solution {admission.PER_PERSON + 2} of" in (await chat.type("/queens next")).text


async def test_our_own_failure_gets_a_private_apology_and_a_traceback(chat, monkeypatch, caplog):
    monkeypatch.setattr("bot.queens.words.heading", None)
    apology = await chat.type("/queens show 8")
    assert apology.private and "Sorry" in apology.text and not chat.channel.history(viewer=chat.bob)
    assert "TypeError" in caplog.text
    caplog.clear()


async def test_sent_views_do_not_pile_up(chat):
    await chat.press(await chat.type("/daily"), "Hint")
    await chat.use(await chat.type("/queens show 8"), "Go to")
    store = chat.env.bot._connection._view_store
    assert not (store._views or store._synced_message_views or store._modals)
