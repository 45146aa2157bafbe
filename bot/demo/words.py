"""The text of the demo page. These example commands are the only part of the demo that is specific to the puzzles."""

from bot.demo.loopback.api import Json
from bot.i18n import _

LANGUAGES = {"en-US": "English", "zh-CN": "简体中文", "zh-TW": "繁體中文"}
POSTER = "/tour 8 a1"


def examples() -> list[Json]:
    return [
        {"line": "/tour 8 a1", "about": _("Watch a knight's tour")},
        {"line": "/queens play 4", "about": _("Play 4 queens")},
        {"line": "/queens next", "about": _("See the next solution")},
        {"line": "/queens play 7 colours", "about": _("Coloured queens")},
        {"line": "/daily", "about": _("Today's puzzle")},
    ]


def labels() -> dict[str, str]:
    return {
        "welcome": _("Welcome to knightqueen"),
        "intro": _("This bot solves the knight's tour and N queens, and lets you play them alone or with friends."),
        "note": _("This is the real bot, on a Discord that lives on your machine. Try an example, or type a command."),
        "poster": _("A knight visits every square of a chessboard once"),
        "topic": _("The knight's tour and N queens"),
        "commands": _("Commands"),
        "messages": _("Messages"),
        "person": _("You are"),
        "language": _("Language"),
        "prompt": _("Type /help, or a message"),
        "attach": _("Attach a file"),
        "detach": _("Remove the file"),
        "browse": _("Choose a file, or drop one here"),
        "more": _("Message menu"),
        "apps": _("Apps"),
        "tooLarge": _("That file is over the limit of 10 MB."),
        "send": _("Send"),
        "cancel": _("Cancel"),
        "enlarge": _("Enlarge the picture"),
        "thinking": _("knightqueen is thinking…"),
        "unseen": _("New reply"),
        "private": _("Only you can see this"),
        "dismiss": _("Dismiss"),
        "stopped": _("The bot has stopped. Run the demo again to go on."),
    }
