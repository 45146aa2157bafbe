"""Cutting a request into tokens: boards, numbers, squares and words.

The text is first rewritten, so that each everyday phrase becomes one of the grammar's own words. `_TOKEN` then cuts it
up. A piece that cannot be read for certain becomes a `Typo`, and the parser decides what to do about it.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum

from bot.errors import BadRequest
from bot.grammar import chinese
from bot.grammar.holes import PACKED, unpack
from bot.grammar.offers import translated
from bot.i18n import _
from solvers.board import file_name, parse_file

LONGEST = 200
_LONGEST_WITH_HOLES = 700  # room to name every square of the largest board that takes them

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?!\.?\d)"  # 5000 or 5,000, but no part of 5.5
_ROW = ("row", "行")
_AXIS = r"(?:row|col(?:umn)?|[行列])"
_TOKEN = re.compile(
    rf"""
    # (4,5). But (5,000) is a number.
      [(\[] \s* (?P<row>\d+) [\s,;、]+ (?!0\d\d) (?P<column>\d+) \s* [)\]]

    # row 4 col 5, in either order.
    | (?P<axis>{_AXIS}) [\s:=]* (?P<one>{_NUMBER}) (?:[\s,;、]|and)*
      (?P<other_axis>{_AXIS}) [\s:=]* (?P<other>{_NUMBER})

    # 第17 or 17th.
    | 第 \s* (?P<ordinal>{_NUMBER})
    | (?P<nth>{_NUMBER}) (?:st|nd|rd|th)\b

    # 6x5 or 6 by 5.
    | (?P<files>{_NUMBER}) (?P<space_before>\s*) (?P<times>x|by) (?P<space_after>\s*) (?P<ranks>{_NUMBER})

    # A bare number. With "queens" after it, it is a board, wherever it stands.
    | (?P<number>{_NUMBER}) (?P<queens>[\s-]* (?:queens|皇后))?

    # c3, or c 3. But "n 8" and "x 8" are no squares.
    | (?P<file>[a-z]{{1,6}}(?=\d) | [a-mo-wyz](?=\s+\d)) \s* (?P<rank>\d+)(?!\.?\d)

    # Holes that a suggestion has packed into a code.
    | (?P<packed>{PACKED}) (?!\w)

    # A word. A Chinese one ends where the name of a square begins.
    | (?P<word>[一-鿿]+ | [^\W\d_]+)

    | (?P<comma>,)

    # Spaces and other punctuation, which are skipped. A dash or a dot before a digit would be part of a number.
    | [\s;:=/\#>→·、。"'`“”‘’「」()\[\]{{}}]
    | [-–—.](?!\d)

    | (?P<unreadable>\S+)
    """,
    re.VERBOSE,
)
# Option names, as they come with a pasted command, and words that only make a request read well.
_FILLERS = {
    *("board", "size", "position", "game", "square", "algorithm", "solution", "solutions", "sample", "number", "n"),
    *("chessboard", "path", "route", "rule", "mode", "search", "difficulty"),
    *("and", "on", "how", "the", "of", "at", "with", "in", "for", "but", "use", "using", "that"),
    *("please", "give", "find", "me", "is", "are", "there", "do", "does"),
}
_NUMBER_NAMES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_ORDINAL_NAMES = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_SYNONYMS = {
    **dict.fromkeys(("start", "starts", "starting", "begin", "beginning"), "from"),
    **dict.fromkeys(("end", "ends", "ending", "finish", "finishing"), "to"),
    **dict.fromkeys(("loop", "cycle", "circuit"), "closed"),
    **dict.fromkeys(("center", "middle"), "centre"),
    "corners": "corner",
    "queen": "queens",
    "tours": "tour",
    "knights": "knight",
    "privately": "private",
    "final": "last",
    "every": "all",
    "anywhere": "random",
    "backtracking": "dfs",
    **dict.fromkeys(("colors", "colour", "color", "coloured", "colored"), "colours"),
    "difficult": "hard",
    **dict.fromkeys(("counts", "many"), "count"),
    "puzzles": "puzzle",
    **dict.fromkeys(("except", "excluding", "minus", "remove", "hole", "holes"), "without"),
    **dict.fromkeys(("skip", "skipping", "avoid", "avoiding", "omit", "omitting"), "without"),
    **dict.fromkeys(("block", "blocked", "exclude", "obstacle", "obstacles"), "without"),
    **dict.fromkeys(("no", "non", "never", "neither", "nor", "cannot", "dont"), "not"),
    **dict.fromkeys(("unique", "fundamental"), "distinct"),
    **chinese.MEANINGS,
}
# Each phrase is rewritten, in this order, before the text is cut into tokens.
_PHRASES = {
    r"(?<=\d)\s*[×*✕✖]\ufe0f?\s*(?=\d)": " x ",
    r"closed\s*[:=]\s*(?:true|yes)\b": "closed",  # the option of /tour
    r"closed\s*[:=]\s*(?:false|no?)\b": "open",
    r"\b(no|without)(?: an?)? (?:queens?|knight)\b": r"\1",  # "no queen on d4"
    r"\bw/o\b": "without",
    r"\b(?:no|not|without) animat(?:ion|ed)\b": "still",
    r"\b(?:without|minus|remove) (?:a|one) corner\b": "without bottomleft",
    **{rf"\b{name}\b": f"{number}th" for number, name in enumerate(_ORDINAL_NAMES, 2)},
    r"\b[a-z]+n['’]t\b": "not",  # "don't"
    r"\bno\.\s*(?=\d)": " ",  # "no. 17"
    r"(?<=[a-z])['’]s\b": "",  # "knight's"
    r"\b(?:not|never|without) (?:visit|touch|land|step)(?:p?ing)?\b": "without",
    r"\b(?:top|upper)[\s-]*(left|right)(?: corner)?\b": r"top\1",
    r"\b(?:bottom|lower)[\s-]*(left|right)(?: corner)?\b": r"bottom\1",
    r"\b(?:back|return(?:s|ing)?) to (?:the |its )?start\b": "closed",
    r"\band back\b(?! to)": "closed",
    r"\bround trip\b": "closed",
    r"\bback to\b": "to",
    r"\bany square\b": "random",
    r"\bany corner\b": "corner",
    r"\ban? (?=[a-z]{2}|\d+\s*(?:x|by)\s*\d)": "",  # In "a 6x6 board", "a 6" is not a square.
    r"\b(random|corner|centre|center) start\b(?![:=]| [a-z]+\d)": r"from \1",  # unless "start" has its own square
}
# Only a final "?" or "!" is dropped. Anywhere else it might stand for a missing number, or for "not".
_FINAL_MARK = re.compile(r"(?<=\w)[?!]\s*$")
_PRIVATE = re.compile(rf"(?i)(?<![a-z])private(?:ly)?(?![a-z])|{'|'.join(chinese.spellings('private'))}")

# These matter only in a request that picks something by its number.
_NUMBER_SIGN = re.compile(r"(?<![a-z])no[\s.:=#]*(?=\d)(?!\d+\s*(?:x|×|queens))")  # the "no" of "solution no 17"
_WHOLLY_IN_BRACKETS = re.compile(r"^\s*[(\[]([^(\[]*)[)\]]\s*$")  # "(8, 17)", which is a size and a number
_NUMBER_BEFORE_SIZE = re.compile(r"(?<![\w.-])(\d[\d,]*)(?= (?:of|for) (?:size )?\d)")  # the 17 of "17 of 8"

NEGATIONS = ("not", "without")
_ANY_NEGATION = "|".join([*NEGATIONS, *(word for word, meaning in _SYNONYMS.items() if meaning in NEGATIONS)])
_NEGATION = re.compile(rf"(?<![a-z])(?:{_ANY_NEGATION}|w/o)(?![a-z]+\b)|n['’]t\b")
_ENDS_IN_NEGATION = re.compile(rf"(?i)(?:(?<![a-z])(?:{_ANY_NEGATION})|n['’]t)\s*$")
_RANGE_OF_HOLES = re.compile(
    rf"""
    (?:{_ANY_NEGATION})
    [\s,:\da-l]*?                            # any holes before it. A board with holes has no file after l
    ( [a-l]\d+ \s* [-–—] \s* [a-l]\d+ )      # d4-e5
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Sides:
    files: int
    ranks: int

    def __str__(self) -> str:
        return f"{self.files}×{self.ranks}"


@dataclass(frozen=True)
class Ordinal:
    """17th or 第17, which is a solution's number even if it comes before the size."""

    number: int


@dataclass(frozen=True)
class SquareName:
    file: int
    rank: int

    def __str__(self) -> str:
        return f"{file_name(self.file)}{self.rank + 1}"


@dataclass(frozen=True)
class RowColumn:
    """A square as programs name it, from the top left."""

    row: int
    column: int
    first: int = 1  # the number of the first row and column: 0 or 1

    def __str__(self) -> str:
        return f"row {self.row} col {self.column}"


class Landmark(Enum):
    """A square that is named by where it lies on the board."""

    TOP_LEFT = "topleft"
    TOP_RIGHT = "topright"
    BOTTOM_LEFT = "bottomleft"
    BOTTOM_RIGHT = "bottomright"
    CORNER = "corner"
    CENTRE = "centre"

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


_LANDMARKS = {landmark.value: landmark for landmark in Landmark}

TypedSquare = SquareName | RowColumn | Landmark
Token = Sides | int | Ordinal | TypedSquare | str


@dataclass(frozen=True)
class Typo:
    """Text that cannot be read for certain, and what it probably meant, if there is a safe guess."""

    cause: str
    meant: Token | None
    is_unused: bool = False  # true for a word that this command does not know


def mentions_negation(text: str) -> bool:
    """Whether the text may rule something out, as a list of holes does."""
    without_number_signs = _NUMBER_SIGN.sub(" ", text.casefold())
    return bool(_NEGATION.search(without_number_signs))


def take_private(text: str) -> tuple[str, bool]:
    """Takes out the word `private`, which any command that posts accepts. In "not private" it stays, and is refused."""
    before, *after = _PRIVATE.split(text)
    if not after or _ENDS_IN_NEGATION.search(before):
        return text.strip(), False
    return " ".join([before, *after]).strip(), True


def normalise(text: str) -> str:
    """The text in lower case, with full-width characters made plain. Raises BadRequest if it is too long."""
    most = _LONGEST_WITH_HOLES if mentions_negation(text) else LONGEST
    if len(text) > most:
        raise BadRequest(_("A request can have at most {most} characters.").format(most=most))
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in text if unicodedata.category(char) != "Cf")  # invisible, and often pasted


def tokenise(text: str, words: Collection[str], listed: Collection[str], has_number: bool) -> Iterator[Token | Typo]:
    """`words` are those that the command knows, and `listed` are those that it suggests in place of an unknown one."""
    typed = normalise(text)
    text = _rewritten(typed, has_number)
    range_of_holes = _RANGE_OF_HOLES.search(text)
    if range_of_holes and "without" in words:
        cause = _("{text} could be two holes or a block of them. Name each hole, with spaces between.")
        yield Typo(cause.format(text=quoted(range_of_holes[1])), None)

    for found in _TOKEN.finditer(text):
        if found["row"]:
            yield RowColumn(int(found["row"]), int(found["column"]))
        elif found["axis"]:
            yield _row_and_column(found)
        elif found["ordinal"] or found["nth"]:
            yield Ordinal(_number(found["ordinal"] or found["nth"]))
        elif found["files"]:
            yield _sides(found)
        elif found["queens"]:
            size = _number(found["number"])
            yield Sides(size, size)
            yield "queens" if "queens" in words else _unknown("queens", listed)
        elif found["number"]:
            yield _number(found["number"])
        elif found["file"]:
            yield SquareName(parse_file(found["file"]), int(found["rank"]) - 1)
        elif found["packed"] and "without" in words:
            yield "without"
            yield from (SquareName(*place) for place in unpack(found["packed"]))
        elif found["comma"]:
            yield ","
        elif found["word"]:
            word = _SYNONYMS.get(found["word"], found["word"])
            if word in words or word in NEGATIONS or word == "or":  # the parser has more to say about these last
                yield word
            elif word in _LANDMARKS:
                yield _LANDMARKS[word]
            elif word not in _FILLERS:
                yield _unknown(_whole_phrase(found["word"], typed), listed)
        elif found["unreadable"] or found["packed"]:
            yield _unreadable(found[0])


def quoted(typed: object) -> str:
    text = "".join(char if char.isprintable() else "?" for char in str(typed))
    return f"“{text}”" if len(text) <= 24 else f"“{text[:23]}…”"


def _rewritten(text: str, has_number: bool) -> str:
    """The text with each everyday phrase put into the grammar's own words."""
    text = _FINAL_MARK.sub("", text)
    text = chinese.spaced(text)
    if has_number:
        text = _NUMBER_SIGN.sub(" ", text)
        text = _WHOLLY_IN_BRACKETS.sub(r"\1", text)
        text = _NUMBER_BEFORE_SIZE.sub(r"\1th", text)
    for phrase, meaning in _PHRASES.items():
        text = re.sub(phrase, meaning, text)
    return text


def _whole_phrase(word: str, typed: str) -> str:
    """Chinese has no spaces, so what is left between known words may be half a word. We quote what was typed."""
    if word in chinese.MEANINGS:
        return word
    return next((phrase for phrase in re.findall("[一-鿿]+", typed) if word in phrase), word)


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def _row_and_column(found: re.Match[str]) -> RowColumn | Typo:
    """The row and the column may come in either order."""
    one, other = _number(found["one"]), _number(found["other"])
    is_row_first = found["axis"] in _ROW
    is_row_last = found["other_axis"] in _ROW
    if is_row_first == is_row_last:
        return _half_a_square()
    return RowColumn(one, other) if is_row_first else RowColumn(other, one)


def _half_a_square() -> Typo:
    return Typo(_("Give a row and a column together, such as: row 4 col 5."), None)


def _sides(found: re.Match[str]) -> Sides | Typo:
    """On a wide board `x` and `by` are also names of files, so `100 by50` could be a board, or a size and a square."""
    sides = Sides(_number(found["files"]), _number(found["ranks"]))
    square = SquareName(parse_file(found["times"]), sides.ranks - 1)
    is_spaced_like_a_square = found["space_before"] and not found["space_after"]
    is_on_the_board = max(square.file, square.rank) < sides.files
    if not (is_spaced_like_a_square and is_on_the_board):
        return sides
    cause = _("{text} could be a board or a square. Write {board} for the board, or {square} for the square.")
    board = f"{sides.files}x{sides.ranks}"
    return Typo(cause.format(text=quoted(found[0]), board=board, square=f"{sides.files}, {square}"), sides)


def _unknown(word: str, words: Collection[str]) -> Typo:
    if re.fullmatch(_AXIS, word):
        return _half_a_square()
    if word in _NUMBER_NAMES:
        return Typo(_("Write {text} in digits.").format(text=quoted(word)), _NUMBER_NAMES.index(word) + 1)
    if words:
        cause = _("I don't know the word {text} here. These work: {words}.")
    else:
        cause = _("I don't know the word {text} here.")
    listing = _(", ").join(map(translated, words))
    return Typo(cause.format(text=quoted(word), words=listing), _respelled(word, words), is_unused=True)


def _respelled(word: str, words: Collection[str]) -> str | None:
    """The known word that was cut short or mistyped.

    A mistyped word keeps its first letter and about its length. So "unclosed" and "colourless", which look like known
    words but mean the opposite, are not corrected. Words of one or two letters are too short to tell.
    """
    candidates = [known for known in words if known[0] == word[0] and min(len(known), len(word)) > 2]
    as_long = [known for known in candidates if abs(len(known) - len(word)) <= 1]
    mistyped = get_close_matches(word, as_long, cutoff=0.75)
    cut_short = [known for known in candidates if known.startswith(word)]
    return next(iter(mistyped + cut_short), None)


def _unreadable(text: str) -> Typo:
    cause = _("I can't read {text}: it is not a positive whole number, a board or a square.")
    number = re.fullmatch(r"-?(\d+)(\.\d+)?", text)
    return Typo(cause.format(text=quoted(text)), int(number[1]) if number else None)
