"""Boards drawn in symbols, which are rewritten in numbers: 1 for a queen and -1 for an empty square."""

import re
from collections import Counter
from collections.abc import Sequence

_QUEENS = "Qq♛♕👑👸后皇"
_NEVER_QUEENS = "+-=_~.·"
_SYMBOL = re.compile(rf"""[{_QUEENS}XxOo_口]|[^\w\s|,;:'"`()\[\]{{}}<>→]""")
# A drawn row has only symbols and numbers, after any caption or letter that labels it.
_DRAWN = re.compile(rf"(.*:|\s*[A-NPR-Wa-npr-w]\b)?+([{_QUEENS}XxOo_口\W\d]*+)")
_MANY_NUMBERS = re.compile(r"(?:[^1-9]*+\d++){3}")  # three numbers are more than a label at each end
_BOXED = re.compile(r"(?<=\|)[^|\d]{1,5}(?=\|)|(?<=\[) +(?=\])|(?<=[\[ ]') (?='[,\]])")
_FEN = re.compile(r"(?i)(?<!\S)((?:[q\d]{1,9}/){3,}+[q\d]{1,9})( [wb] \S+ \S+( \d+ \d+)?)?(?!\S)")


class Marks:
    """Which symbol is the queen, and what an empty row looks like, are learnt from the whole text."""

    def __init__(self, lines: Sequence[str]) -> None:
        drawn = [row for line in lines if (row := _drawn(line))]
        self._queen = _queen_symbol(drawn)
        rows = [row for row in drawn if self._queen and self._queen in row]
        self._symbols = {symbol for row in rows for symbol in _SYMBOL.findall(row)}
        self._lengths = set(map(len, rows))

    def in_numbers(self, line: str) -> str | None:
        """None unless the line is part of a board."""
        if (fen := _FEN.search(line)) and "q" in fen[1].lower():
            ranks = (re.sub(r"\d{1,2}", lambda run: "." * int(run[0]), rank) for rank in fen[1].upper().split("/"))
            return "".join(f"[{_numbers(rank, 'Q')}]" for rank in ranks)
        if not (self._queen and (row := _drawn(line))):
            return None
        if self._queen not in row and not (
            len(row) in self._lengths and self._symbols.issuperset(_SYMBOL.findall(row))
        ):
            return None  # a frame
        if row.count("|") > 2 or "[ ]" in row or "' '," in row:
            row = _BOXED.sub(lambda box: self._queen if self._queen in box[0] else ".", row)
        return _numbers(row, self._queen)


def _drawn(line: str) -> str:
    if not (found := _DRAWN.fullmatch(line)) or _MANY_NUMBERS.match(row := found[2]):
        return ""
    # A row of a board has at least three squares or dividers. Fewer are only punctuation.
    return row if len(_SYMBOL.findall(row)) + sum(map(row.count, "0|['")) > 2 else ""


def _queen_symbol(rows: Sequence[str]) -> str:
    """Find the symbol for a queen: a known one such as Q or ♛, or else the rarest in rows that mix symbols."""
    if known := [queen for queen in _QUEENS if any(queen in row for row in rows)]:
        return known[0]
    mixed = [symbols for row in rows if len(set(symbols := _SYMBOL.findall(row))) > 1]
    counts = Counter(symbol for symbols in mixed for symbol in symbols if symbol not in _NEVER_QUEENS)
    # Twelve symbols are three rows of a 4×4 board. With fewer, the rarest could be any stray punctuation.
    return min(counts, key=counts.__getitem__, default="") if sum(map(len, mixed)) >= 12 else ""


def _numbers(row: str, queen: str) -> str:
    spaced = re.sub(r"(?<!\d)0++(?!\d)", lambda zeros: " 0," * len(zeros[0]), row)
    return _SYMBOL.sub(lambda symbol: " 1, " if symbol[0] in queen + _QUEENS else " -1, ", spaced)
