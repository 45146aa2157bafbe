"""/help: a front page with three things to try, and a short page for each topic."""

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.refusals import run_button
from bot.chat.reply import Button, Reply
from bot.commands.help.words import FRONT, TOPICS, Topic
from bot.i18n import _, gettext_noop

_ROW = 3  # buttons that fit a phone


@app_commands.command(name="help", description=gettext_noop("What the puzzles are, and what to type"))
@answered(private=True)
async def help_menu(call: Call) -> Reply:
    return _front()


@control("help.page")
async def turn_to(call: Call, name: str) -> Reply:
    """Without a topic's name, it shows the front page."""
    return _page(TOPICS[name]) if name in TOPICS else _front()


def _front() -> Reply:
    """Its examples are buttons. Each label begins with the line that it runs, which teaches what to type."""
    tries = [[run_button(line, f"{line} · {_(about)}")] for line, about in FRONT.examples.items()]
    topics = [Button(_(topic.title), turn_to.id(name)) for name, topic in TOPICS.items()]
    topic_rows = [topics[first : first + _ROW] for first in range(0, len(topics), _ROW)]
    text = "\n\n".join([_(FRONT.intro), _(FRONT.note)])
    return Reply(FRONT.title, [text], rows=[*tries, *topic_rows], private=True)


def _page(topic: Topic) -> Reply:
    examples = "\n".join(f"`{line}`\n{_(about)}" for line, about in topic.examples.items())
    text = "\n\n".join([_(topic.intro), examples, _(topic.note)])
    return Reply(_(topic.title), [text], rows=[[Button(_("All topics"), turn_to.id(""))]], private=True)
