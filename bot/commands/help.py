"""/help: a front page with three things to try, and a page for each topic, which must fit a phone's screen."""

from dataclasses import dataclass

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.refusals import run_button
from bot.chat.reply import Button, Reply
from bot.i18n import _, gettext_noop

_ROW = 3  # buttons that fit a phone


@dataclass(frozen=True)
class Topic:
    """Its texts are translated when shown. The example commands are the same in all languages."""

    title: str
    intro: str
    examples: dict[str, str]  # a line to type, and what it does
    note: str


FRONT = Topic(
    "knightqueen",
    gettext_noop("I play and solve two classic chessboard puzzles with you: the knight's tour and N queens."),
    {
        "/tour 8 a1": gettext_noop("Watch a knight's tour"),
        "/queens play 4": gettext_noop("Play 4 queens"),
        "/queens next": gettext_noop("See the next solution"),
    },
    gettext_noop("Type the whole request after the command. Add `private` to keep the reply to yourself."),
)

# Buttons' ids hold these keys.
TOPICS = {
    "tours": Topic(
        gettext_noop("Tours"),
        gettext_noop("The knight visits every square once."),
        {
            "/tour 8 random": gettext_noop("From any square that works"),
            "/tour 8 to h8": gettext_noop("Ending on h8"),
            "/tour 8 c3 closed": gettext_noop("Ending one move from the start"),
            "/tour 8 open": gettext_noop("Not closed"),
            "/tour 6x5": gettext_noop("On 6 files by 5 ranks"),
            "/tour 1000": gettext_noop("A million squares"),
            "/tour 8 without d4 e4": gettext_noop("With holes"),
            "/tour 5 count": gettext_noop("Count tours"),
        },
        gettext_noop("a1 is the bottom left square. `(4,5)` is row 4 from the top, column 5."),
    ),
    "queens": Topic(
        gettext_noop("Queens"),
        gettext_noop("No two queens may share a row, column or diagonal."),
        {
            "/queens show 8 17": gettext_noop("Solution 17"),
            "/queens show 8 random": gettext_noop("Any solution; `last` gives the last"),
            "/queens show 8 distinct": gettext_noop("Without turned or mirrored copies"),
            "/queens solve 8 b4 f2": gettext_noop("Complete a position"),
            "/queens count 12": gettext_noop("How many solutions there are"),
        },
        gettext_noop("`/queens next` and `/queens prev` go on from the solution last shown here."),
    ),
    "games": Topic(
        gettext_noop("Games"),
        gettext_noop("Anyone in the channel may move, unless you add `private`."),
        {
            "/queens play 8": gettext_noop("Play 8 queens"),
            "/queens play 6 classic": gettext_noop("No help until you press Check"),
            "/queens place b1 d2": gettext_noop("Type a move"),
            "/queens play 7 colours": gettext_noop("A logic puzzle in colours"),
            "/queens play 7 colours race": gettext_noop("Race friends"),
            "/knight 5": gettext_noop("Ride the knight"),
            "/knight puzzle": gettext_noop("The next of thirty levels"),
        },
        gettext_noop("Under a game, **More** leads to **Rules**."),
    ),
    "daily": Topic(
        gettext_noop("The daily"),
        gettext_noop("One puzzle a day, the same for everyone. A clock runs from when you open it."),
        {
            "/daily": gettext_noop("Today's puzzle"),
            "/standings week": gettext_noop("This server's standings"),
            "/stats": gettext_noop("Your solves, best results and streaks"),
            "/setup daily 9:30 Berlin": gettext_noop("Post it here each day, until `/setup off`"),
            "/forget": gettext_noop("Delete your private games, results and streak"),
        },
        gettext_noop("Missed a day? Solve `/daily yesterday` to keep your streak."),
    ),
    "searches": Topic(
        gettext_noop("Algorithms"),
        gettext_noop("Backtracking tries a move, and takes it back when it leads nowhere."),
        {
            "/watch queens 4": gettext_noop("A search as a film, step by step, or as a tree"),
            "/watch tour 5 a1": gettext_noop("The knight's search, as a film or step by step"),
            "/compare 6 a1": gettext_noop("Five algorithms side by side, and which did least work"),
            "/tour 8 a1 warnsdorff": gettext_noop("A tour by the algorithm that you name"),
        },
        gettext_noop("The others are `dfs`, `recursive`, `edges` and the default, `auto`."),
    ),
    "check": Topic(
        gettext_noop("Checking"),
        gettext_noop(
            "Paste or attach what your own program printed, and I draw its first fault. Only you see the reply."
        ),
        {
            "/check": gettext_noop("Opens a box for several lines or a file"),
            "/check answer:2 4 1 3": gettext_noop("A queens answer: the queen's column in each row"),
            "/check expect:queens 8 all": gettext_noop("Mark an answer against what was asked for"),
        },
        gettext_noop(
            "To check a message, hold or right-click it, and pick **Apps**, then **Check this**. "
            "A screenshot of a coloured board works too, and you can then play it."
        ),
    ),
}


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
