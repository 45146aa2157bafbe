"""The help leads to everything, and every example that we show anywhere works, in each language."""

import re
from pathlib import Path

import pytest
from discord import Permissions
from discord.app_commands import Command

from bot.check.command import check_this
from bot.grammar.syntax import ALGORITHMS
from bot.syncing import Descriptions
from tests.bot.grammar.test_offers import is_answer
from tests.bot.languages import LOCALES, speak
from tests.support.chat import as_slash_command
from tests.support.sweeps import slow_except

ROOT = Path(__file__).parents[3]


@pytest.fixture(params=LOCALES)
def language(request, monkeypatch, clock):
    clock.tick = 1
    speak(monkeypatch, request.param)


quick_in_english = pytest.mark.parametrize("language", slow_except(["en-US"], LOCALES), indirect=True)


def commands(chat):
    return [command for command in chat.env.bot.tree.walk_commands() if isinstance(command, Command)]


def markdown(seen):
    return seen.handle.embeds[0].description


def examples_in(chat, text):
    """Each `/line` that is a whole request, and not just the name of a command that needs more."""
    lines = dict.fromkeys(re.findall(r"`(/[^`\n]+)`", text))
    asked = {line: as_slash_command(chat.env.bot, line) for line in lines}
    return [line for line, found in asked.items() if found and " " not in found[1].values()]


def runners(seen):
    return [control["label"] for control in seen.controls if control["custom_id"].startswith("run:")]


async def pages(chat):
    """Each on a message of its own."""
    front = await chat.type("/help")
    topics = [label for label in front.labels if label not in runners(front)]
    return [front, *[await chat.press(await chat.type("/help"), topic) for topic in topics]]


def newcomer(chat, name):
    chat.guild.create_role("Puzzlers", mentionable=True)
    managers = chat.guild.create_role(name, permissions=Permissions(manage_guild=True))
    return chat.guild.add_member(chat.env.create_user(name), roles=[managers])


async def assert_all_work(chat, lines):
    """Each by a newcomer, in a channel that has nothing but an empty board to place queens on."""
    for number, line in enumerate(lines):
        where = {
            "by": newcomer(chat, f"newcomer{number}"),
            "channel": chat.guild.create_text_channel(f"room{number}"),
        }
        if line.startswith("/queens place"):
            await chat.type("/queens play 8 private" if "private" in line else "/queens play 8", **where)
        assert not re.match(r"/check (?!\w+:)", line), f"Discord drops the text of {line}"
        answer = await chat.type(line, **where)
        assert is_answer(answer), (line, answer.text)


async def test_help_opens_in_private_on_the_three_main_things(chat):
    front = await chat.type("/help")
    assert front.private
    assert [label.split(" · ")[0] for label in runners(front)] == ["/tour 8 a1", "/queens play 4", "/queens next"]
    tour, game, solution = [await chat.press(front, label) for label in front.labels[:3]]
    assert tour.image.n_frames > 64 and "0 of 4" in game.text and "Solution 1 of 92" in solution.text
    assert not (tour.private or game.private or solution.private)

    page = await chat.press(front, "Queens")
    assert page.handle.id == front.handle.id and "No two queens" in page.text
    assert (await chat.press(page, "All topics")).text == front.text


async def test_every_feature_can_be_found(chat, language):
    texts = [markdown(page) for page in await pages(chat)]
    names = [f"`/{command.qualified_name}" for command in commands(chat) if command.name != "help"]
    words = ["colours", "puzzle", "without", "count", "distinct", "expect:", "race", "to h8", "open", "last"]
    for feature in [*names, *ALGORITHMS, *words, "closed", "random", "classic", "private", "6x5", "1000", "(4,5)"]:
        assert any(feature in text for text in texts), feature


@pytest.mark.parametrize("locale", LOCALES)
async def test_the_message_command_is_called_what_its_menu_calls_it(chat, monkeypatch, locale):
    speak(monkeypatch, locale)
    payload = await check_this.get_translated_payload(chat.env.bot.tree, Descriptions())
    names = {"en-US": payload["name"], **payload["name_localizations"]}
    assert any(f"**{names[locale]}**" in markdown(page) for page in await pages(chat))


@quick_in_english
async def test_every_example_and_button_of_the_help_works(chat, language):
    shown = await pages(chat)
    text = "\n".join(map(markdown, shown))
    assert len(examples_in(chat, text)) == len(set(re.findall("`/[^`]*`", text))) > 20
    await assert_all_work(chat, examples_in(chat, text))
    for page in shown:
        for label in runners(page):
            started = await chat.press(page, label)
            assert started.is_dialog or (is_answer(started) and started.handle.id != page.handle.id)


@pytest.mark.slow
async def test_every_example_in_a_refusal_works(chat, language):
    lines, asker = [], newcomer(chat, "asker")
    for command in commands(chat):
        # An example of a move could lift somebody's queen, and next and prev take no request.
        if command.parameters and command.name not in ("place", "next", "prev"):
            for typed in ("5 what", "?" * 300):  # one has a nearest request, and the other only an example
                refusal = await chat.type(f"/{command.qualified_name} {typed}", asker)
                advice = runners(refusal) or examples_in(chat, markdown(refusal))
                assert advice, refusal.text
                lines += advice
    await assert_all_work(chat, lines)


@quick_in_english
@pytest.mark.slow
async def test_every_example_in_the_docs_works(chat, language):
    text = "\n".join(page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    lines = examples_in(chat, text)
    assert len(lines) > 20
    await assert_all_work(chat, lines)
