"""Boards, squares, counts and times as text, for chat and the command line alike."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from bot.i18n import _, ngettext
from solvers.board import Board, Square

_MOST_HOLES_IN_TITLE = 4
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_MARKUP = re.compile(
    r"""
      [\\*_~|`<>\[\]\#@/]   # emphasis, code, quotes, links, headings and mentions
    | ^[-+]                 # a bullet
    | :(?=\w+:)             # an emoji's name
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def board_name(board: Board) -> str:
    return f"{board.files}×{board.ranks}"


def board_title(board: Board) -> str:
    """The board's name and its holes, such as "8×8 without d4 e4"."""
    if not board.holes:
        return board_name(board)
    if len(board.holes) > _MOST_HOLES_IN_TITLE:
        return _("{board} with {count} holes").format(board=board_name(board), count=len(board.holes))
    holes = square_list(board, sorted(board.holes))
    return _("{board} without {squares}").format(board=board_name(board), squares=holes)


def queens_title(size: int) -> str:
    return ngettext("{count:,} queen", "{count:,} queens", size).format(count=size)


def square_list(board: Board, squares: Iterable[Square]) -> str:
    return " ".join(map(board.name, squares))


def shows_only(board: Board, squares: Iterable[Square]) -> str:
    """The caption of a close-up, whose squares run from one corner to the opposite one."""
    first, *_between, last = map(board.name, squares)
    text = _("The picture shows only {first} to {last} of the {board} board.")
    return text.format(first=first, last=last, board=board_name(board))


def either(options: Sequence[str]) -> str:
    """Joins the options into a phrase such as "a1, b2 or c3"."""
    *others, last = options
    return _("{squares} or {last}").format(squares=_(", ").join(others), last=last) if others else last


def file_names_note(board: Board) -> str:
    return _("After file z come aa, ab, and so on.") if board.files > len(ascii_lowercase) else ""


def duration(seconds: float) -> str:
    if seconds < 0.9995:  # any more would be rounded to "1000 ms"
        milliseconds = max(0.1, seconds * 1000)
        return _("{count} ms").format(count=f"{milliseconds:.1f}" if milliseconds < 10 else f"{milliseconds:.0f}")
    return _("{count} s").format(count=f"{seconds:.1f}")


def clock_time(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def moves(count: int) -> str:
    return ngettext("{count:,} move", "{count:,} moves", count).format(count=count)


def hints(count: int) -> str:
    return ngettext("{count:,} hint", "{count:,} hints", count).format(count=count)


def search_counts(placements: int, backtracks: int) -> list[str]:
    return [
        ngettext("{count:,} placement", "{count:,} placements", placements).format(count=placements),
        ngettext("{count:,} backtrack", "{count:,} backtracks", backtracks).format(count=backtracks),
    ]


def one_line(text: str) -> str:
    """Without line breaks, and without the marks that would reverse the text that follows."""
    return "".join(char for char in " ".join(text.split()) if unicodedata.bidirectional(char) not in _DIRECTION_MARKS)


def escape(text: str) -> str:
    """Text that Discord shows as it is, on one line: no Markdown, links, mentions or change of direction."""
    text = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return _LIST_NUMBER.sub(r"\1\\\2", text)


def person(name: str | None) -> str:
    return escape(name or "") or _("Someone")
