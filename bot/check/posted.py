"""What `Check this` takes from a message: its file, or else its code blocks, or else its text as Discord shows it."""

import re
from pathlib import PurePath

from bot.reading import is_source

_OUTPUT_SUFFIXES = ("", ".txt", ".out", ".log", ".csv", ".tsv", ".json")
_CODE_BLOCK = re.compile(
    r"""
    ```
    (?: (?![a-z]\d\n) [a-z][\w+\#-]* \n )?  # a language, such as c99. A first line such as a1 is part of the answer
    (.*?)
    ```
    """,
    re.DOTALL | re.VERBOSE,
)
_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")
_STAND_INS = "◆◇▲△▼▽★☆"  # for custom emoji, which have no character of their own
_UNSEEN = re.compile(
    r"""
      < (?: @[!&]? | \# | t: ) [\w:]+ >  # mentions, times and links have numbers that could pass for an answer
    | https?://\S+
    | `
    | \|\| (?=\w) | (?<=\w) \|\|        # the bars around a spoiler
    """,
    re.VERBOSE,
)
_BOLD = re.compile(r"(?<![*\\])\*\*(\w[^*\n]*)\*\*(?!\*)")  # **Q**, but not the stars of a board such as ***Q
_ESCAPED = re.compile(r"\\([^\w\s]|_)")  # \* is shown as *


def may_be_output(file_name: str) -> bool:
    return PurePath(file_name).suffix.lower() in _OUTPUT_SUFFIXES


def code_in(content: str) -> str:
    """The code blocks. Those that hold source code are left out, unless there are no others."""
    blocks = _CODE_BLOCK.findall(content)
    outputs = [block for block in blocks if not is_source(block, statements=1)]
    return "\n\n".join(outputs or blocks)


def as_shown(content: str) -> str:
    names = list(dict.fromkeys(_CUSTOM_EMOJI.findall(content)))

    def symbol(emoji: re.Match[str]) -> str:
        if re.search("queen|crown", emoji[1], re.IGNORECASE):
            return "♛"
        return _STAND_INS[names.index(emoji[1]) % len(_STAND_INS)]

    text = _UNSEEN.sub("", _CUSTOM_EMOJI.sub(symbol, content))
    return _ESCAPED.sub(r"\1", _BOLD.sub(r"\1", text))
