"""Text as lines of items: numbers, squares' names or pairs. Frames, brackets and punctuation only separate them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.check.reading.marks import Marks
from bot.errors import Refusal
from bot.i18n import _
from solvers.board import parse_file

BLANK = -1
HOLE, HOLE_SIGN = -(10**9), "▨"  # a negative number is read with at most nine digits, so none equals HOLE
# These bound time and memory, yet leave room for a tour of 1000×1000 with its labels.
_MOST_TOKENS, _MOST_LINES = 1_100_000, 250_000
# Four queens are the shortest real answer. Fewer items among words are probably a heading or a timing.
_SHORTEST_RUN = 4


_TOKENS = r"""
      (?P<figure> \d{4}-\d\d-\d\d | \d++:\d\d:\d\d | \d++\.0*+[1-9]\d* | \d++\ ?[x×]\ ?\d+ | \d{1000,} )
    | (?P<ordinal> ^\s*+\#?\d++[.)](?=\s++(?:\d++(?!\.)|[\[(])) )
    | (?P<pair> [\[({]\s{0,9}-?\d{1,9}\s{0,9}(?:[,\ ]|\]\[)\s{0,9}-?\d{1,9}\s{0,9}[\])}] )
    | (?P<name> (?<![A-Za-z])(?:[NQ](?=[a-z]\d))?(?P<file>[A-Za-z]{1,LETTERS})(?P<rank>\d{1,9})(?!\d) )
    | (?P<number> (?<![\w)\]-])-\d{1,9} | \d+ )(?:\.0*)?
    | (?P<blank> (?<![^\s|\[,;])[-._·*]{1,2}(?![^\s|\],;]) | (?<=\|)\ ++(?=\|) )
    | (?P<hole> ▨ )
    | (?P<turn> [\])}]{1,3} )(?=[\s,]{0,9}[\[({])
    | (?P<word> [^\W\d_]+ | : )
"""
_INTEGER = re.compile(r"-?\d+")
_JOINING = ("to", "then")

# These are terminal colour codes, and invisible characters that come along with pasted text.
_UNSEEN = re.compile(r"\x1b\[[\d;]{0,20}m|[\ufe0f\ufeff\u200b-\u200f\u2060]")
_PLAIN = str.maketrans(dict.fromkeys(map(chr, range(0x2500, 0x2580)), "=") | dict.fromkeys("│┃║", "|") | {"−": "-"})

# Special spellings that are rewritten before a row is split into tokens. Each entry has a pattern that the whole row
# must match (after any caption), the pattern to replace, and its replacement.
_RESPELLINGS = [
    (re.compile(rf"(?:[^:{{]*+:)?+\s*+(?:{row})"), re.compile(old), new)
    for row, old, new in (
        (r"(?:\d++,\d++(?:[\s;>→-]++|$)){2,}+", r"\d++,\d++", r"(\g<0>)"),  # 0,0 1,2
        (r"\{(?:\d++: ?\d++,? ?){2,}+\}", r"(\d++): ?(\d++)", r"(\1,\2)"),  # {0: 1, 1: 3}
        (r"\d++(?: - \d++){3,}+", " - ", " "),  # 2 - 4 - 1 - 3; elsewhere a dash is an empty square
        # NumPy saves numbers as 1.2e+01.
        (r"[-+.,;\d\s]++[eE][-+.,;\d\seE]++", r"(?i)\b\d(\.\d++)?e\+?\d\d?\b", lambda found: f"{float(found[0]):.9g}"),
        (r"\[(?:[-\d, ]++|None|null)++\]", "None|null", "-1"),
        (r"(?i:\W*+(?:true|false)){4,}+\W*+", r"(?i)(true)|false", lambda found: "1" if found[1] else "0"),
    )
]


class LineKind(Enum):
    NUMBERS = auto()
    MARKS = auto()
    NAMES = auto()
    PAIRS = auto()


class Line(NamedTuple):
    number: int
    kind: LineKind
    items: list[int]  # a name takes two items (file, rank), and so does a pair (row, column)
    words: str = ""
    gap: int = 0  # how many blank lines and frames came before it
    digits: int = 0  # how many digits its last number has
    is_remark: bool = False  # whether it is prose with a few items in it, such as "Found 92 in 3 ms"

    @property
    def length(self) -> int:
        return len(self.items) // 2 if self.kind in (LineKind.NAMES, LineKind.PAIRS) else len(self.items)


def lines_of(text: str) -> Iterator[Line]:
    """Split the text into lines of items. Nested lists, or several long runs on one line, each give a `Line`."""
    too_much = Refusal(_("That is more than I can check at once: a million entries, or 250,000 lines."))
    if len(rows := plain_rows(text)) > _MOST_LINES:
        raise too_much
    rows = list(map(_respelt, rows))
    # Only on a board that goes past file z can a name have several letters. Elsewhere that is a word, such as step1.
    letters = "5" if re.search(r"(?i)\baa\d", text) else "1"
    pattern, marks = re.compile(_TOKENS.replace("LETTERS", letters), re.VERBOSE), Marks(rows)
    gap = tokens_so_far = runs_so_far = 0
    for number, row in enumerate(rows, 1):
        drawn, runs, words = marks.in_numbers(row), [_Run()], []
        for token in pattern.finditer(drawn or row):
            if token.lastgroup in ("pair", "name", "number", "blank", "hole"):
                runs[-1].add(token)
            elif token[0] not in _JOINING:
                if token.lastgroup != "turn":
                    words.append(token[0] if token.lastgroup == "word" else "#")
                if runs[-1].has_content:
                    runs.append(runs[-1].end(brackets=len(token[0]) if token.lastgroup == "turn" else 0))
            if (tokens_so_far := tokens_so_far + 1) > _MOST_TOKENS or runs_so_far + len(runs) > _MOST_LINES:
                raise too_much
        lines = _chosen(runs, Line(number, LineKind.MARKS if drawn else LineKind.NUMBERS, [], " ".join(words), gap))
        gap, runs_so_far = 0 if lines else gap + 1, runs_so_far + len(lines)
        yield from lines


def plain_rows(text: str) -> list[str]:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).translate(_PLAIN).splitlines()


class _Run:
    """Items with no word between them."""

    def __init__(self, gap: int | None = None) -> None:
        """A run that is one of several nested lists gets its own `gap`, as if it were on a line by itself."""
        self.gap, self.is_nested, self.has_content = gap, gap is not None, False
        self.items: defaultdict[LineKind, list[int]] = defaultdict(list)
        self._digits = 0

    def add(self, token: re.Match[str]) -> None:
        self.has_content |= token[0][0] not in "-*" or token.lastgroup == "number"  # dashes alone are a frame
        match token.lastgroup:
            case "number":
                self.items[LineKind.NUMBERS].append(int(text := token["number"]))
                self._digits = len(text)
            case "blank":
                self.items[LineKind.NUMBERS].append(BLANK)
            case "hole":
                self.items[LineKind.NUMBERS].append(HOLE)
            case "pair":
                self.items[LineKind.PAIRS] += map(int, _INTEGER.findall(token[0]))
            case "name":
                self.items[LineKind.NAMES] += parse_file(token["file"].lower()), int(token["rank"]) - 1

    def end(self, brackets: int) -> "_Run":
        """End this run, and return the next. `brackets` is how many closing brackets came between them."""
        self.is_nested |= brackets > 0
        return _Run(brackets - 1 if brackets else None)

    def fill(self, line: Line) -> Line:
        """Put this run's items into the line. If it has names or pairs, its numbers are only their numbering."""
        line = line._replace(gap=line.gap if self.gap is None else self.gap)
        for kind in (LineKind.PAIRS, LineKind.NAMES):
            if kind in self.items:
                return line._replace(kind=kind, items=self.items[kind])
        return line._replace(items=self.items[LineKind.NUMBERS], digits=self._digits)


def _chosen(runs: list[_Run], blank: Line) -> list[Line]:
    """Choose the runs of one line that may be an answer.

    If the line has words, a run must be nested or long, or be a long number that no unit follows, such as 15863724. If
    no run qualifies, all the items are gathered into one line, which is usually a remark.
    """
    filled = [(run, run.fill(blank)) for run in runs if run.has_content]
    long = [
        line
        for run, line in filled
        if run.is_nested or max(line.length, line.digits if run is runs[-1] else 0) >= _SHORTEST_RUN
    ]
    if long or not blank.words:
        return long or [line for _run, line in filled]
    gathered = _Run()
    for run, _line in filled:
        for kind, items in run.items.items():
            gathered.items[kind] += items
    line = gathered.fill(blank)
    return [line._replace(is_remark=line.kind is blank.kind or line.length < _SHORTEST_RUN)]


def _respelt(row: str) -> str:
    row = row.rstrip()
    return next((old.sub(new, row) for whole, old, new in _RESPELLINGS if whole.fullmatch(row)), row)
