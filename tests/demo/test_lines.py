import pytest

from bot.demo import lines
from bot.demo.loopback.commands import GLOBAL, Registry
from bot.demo.loopback.interactions import GUILD
from bot.demo.loopback.messages import File
from bot.errors import Refusal


def part(name, kind, *options, **more):
    return {"name": name, "type": kind, "options": list(options), **more}


registry = Registry()
registry.overwrite(
    GLOBAL,
    [
        part("tour", 1, part("board", 3, required=True, max_length=12), part("closed", 5)),
        part("queens", 1, part("next", 1), part("show", 1, part("size", 4, min_value=1, max_value=18))),
        part("check", 1, part("file", 11), part("kind", 3, choices=[{"name": "Tour", "value": "t"}])),
        part("help", 1),
    ],
)
COMMANDS, FILE = registry.offered(GUILD), File("a.txt", b"a1")


@pytest.mark.parametrize(
    ("line", "file", "name", "values"),
    [
        ("/tour 8 a1", None, "tour", {"board": "8 a1"}),
        (" /TOUR\u30008 a1 ", None, "tour", {"board": "8 a1"}),
        ("/tour board:8 a1 closed:True", None, "tour", {"board": "8 a1", "closed": True}),
        ("/queens  next ", None, "queens next", {}),
        ("/queens show 8", None, "queens show", {"size": 8}),
        ("/check kind:Tour", FILE, "check", {"kind": "t", "file": FILE}),
        ("/check Tour", None, "check", {}),  # Discord drops it, since there are two optional options
    ],
)
def test_a_line_fills_a_commands_options(line, file, name, values):
    assert lines.read(line, COMMANDS, file) == (COMMANDS[name], values)


@pytest.mark.parametrize(
    ("line", "file", "words"),
    [
        ("/zzz", None, "no such command. Try `/help`"),
        ("/tours 8", None, "Try `/tour 8`"),
        ("/tuor 8 C3", None, "Try `/tour 8 C3`"),
        ("/tuor `8`", None, "Try `/tour 8`"),
        ("/queens 8", None, "Try `/queens next` `/queens show 8`"),
        ("/queensshow 8", None, "Try `/queens show 8`"),
        ("/show 8", None, "Try `/queens show 8`"),
        ("/queens", None, "Try `/queens next` `/queens show`"),
        ("/queens shwo 8", None, "Try `/queens show 8`"),
        ("/queens next 5", None, "takes nothing after it"),
        ("/tour", None, "Add **board**"),
        ("/tour 8", FILE, "takes no file"),
        ("/tour 8 a1 h8 closed", None, "not a valid **board**"),
        ("/tour 8 closed:maybe", None, "not a valid **closed**"),
        ("/queens show eight", None, "not a valid **size**"),
        ("/queens show 19", None, "not a valid **size**"),
        ("/check kind:knight", None, "not a valid **kind**"),
    ],
)
def test_a_line_that_discord_would_not_send_says_why(line, file, words):
    with pytest.raises(Refusal) as refusal:
        lines.read(line, COMMANDS, file)
    assert words in str(refusal.value)
