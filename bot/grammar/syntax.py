"""What each command accepts. The parser, the offers, autocomplete and the terminal all go by this one table."""

from dataclasses import dataclass, replace
from enum import Flag, auto

from bot.i18n import gettext_noop
from solvers.colours.generation import GENERATED_DIFFICULTIES
from solvers.knight import classic
from solvers.queens.numbering import LARGEST_COUNTED

ALGORITHMS = ("auto", *classic.ALGORITHMS)
GRADES = tuple(grade.value for grade in GENERATED_DIFFICULTIES)
MODES = ("coach", "classic", "colours")
ALTERNATIVES = (("closed", "open"), ALGORITHMS, MODES, GRADES)  # a request may have one word of each group
LARGEST_AREA_IN_TERMINAL = 16_000_000

_CHAT_ONLY = ("private", "still")
_OF_TOURS = ("tour", "knight")
_OF_QUEENS = ("queens",)
PUZZLE_NAMES = (*_OF_TOURS, *_OF_QUEENS)


class Part(Flag):
    """What a request may have besides a board's size and words."""

    NONE = 0
    OBLONG = auto()  # a board with two different sides
    START = auto()
    RANDOM_START = auto()
    END = auto()
    HOLES = auto()
    QUEENS = auto()  # squares that have a queen
    NUMBER = auto()  # of a solution or a level
    ROUTE = OBLONG | START | RANDOM_START | END | HOLES


_WORDS_OF_PARTS = {Part.START: "from", Part.RANDOM_START: "random", Part.END: "to", Part.HOLES: "without"}


@dataclass(frozen=True)
class Syntax:
    name: str
    parts: Part
    sides: range  # empty if the command takes no board
    wrong_size: str = ""  # the refusal of a side outside `sides`. It may contain {least} and {most}
    default_side: int = 8
    words: tuple[str, ...] = ()  # words that change what the command does
    implied: tuple[str, ...] = ()  # words that only say what the command does anyway
    examples: tuple[str, ...] = ()
    subcommand: str = ""  # its name in the terminal, if it is there
    keywords: tuple[str, ...] = ()  # for a variant, the words that choose it
    variant: "Syntax | None" = None  # what the same command accepts after one of those keywords
    is_game: bool = False

    @property
    def listed_words(self) -> tuple[str, ...]:
        """The words that a refusal and the terminal's help name."""
        listed = [word for part, word in _WORDS_OF_PARTS.items() if part in self.parts]
        listed += [*self.keywords, *self.words, *self.variant_keywords[:1]]
        return tuple(dict.fromkeys(listed))

    @property
    def known_words(self) -> set[str]:
        return {*self.listed_words, *self.implied, *self.variant_keywords}

    @property
    def variant_keywords(self) -> tuple[str, ...]:
        return self.variant.keywords if self.variant else ()

    @property
    def is_about_queens(self) -> bool:
        return "queens" in self.implied

    def in_terminal(self) -> "Syntax":
        words = tuple(word for word in self.words if word not in _CHAT_ONLY)
        return replace(self, words=words, variant=self.variant.in_terminal() if self.variant else None)


COUNT_TOURS = Syntax(
    "/tour",
    Part.OBLONG | Part.START | Part.HOLES,
    range(1, 1001),
    gettext_noop("To count tours, the board's sides can be at most {most:,}."),
    words=("closed", "private"),
    implied=_OF_TOURS,
    keywords=("count",),
    subcommand="tour",
)
TOUR = Syntax(
    "/tour",
    Part.ROUTE,
    range(1, 1001),
    gettext_noop("In chat, a tour's board can have sides up to {most:,}."),
    words=("closed", "open", *ALGORITHMS, "still", "private"),
    implied=(*_OF_TOURS, "show", "solve"),
    examples=(
        *("8 a1", "8 random", "8 e4 closed", "8 a1 h1", "8 a1 without d4 e4"),
        *("6x5 f1", "5 count", "8 a1 dfs", "30 a1", "1000 a1"),
    ),
    subcommand="tour",
    variant=COUNT_TOURS,
)
COMPARE = Syntax(
    "/compare",
    Part.ROUTE,
    range(1, 101),
    gettext_noop("To compare algorithms, the board's sides can be at most {most}."),
    words=("closed", "open", "private"),
    implied=(*_OF_TOURS, "compare"),
    examples=("8 a1", "5 a1", "6 e2", "8 f5"),
    subcommand="compare",
)
WATCH_TOUR = Syntax(
    "/watch tour",
    Part.ROUTE,
    range(1, 9),
    gettext_noop("A search can be watched on sides up to {most}."),
    words=("closed", "open", *classic.ALGORITHMS, "private"),
    implied=(*_OF_TOURS, "show", "watch"),
    examples=("5 a1", "8 a1 warnsdorff", "6 a1 edges"),
    subcommand="watch tour",
)
KNIGHT_PUZZLE = Syntax(
    "/knight",
    Part.NUMBER,
    range(0),
    words=("private",),
    implied=(*_OF_TOURS, "play"),
    keywords=("puzzle", "level", "next"),
    is_game=True,
)
KNIGHT = Syntax(
    "/knight",
    Part.OBLONG | Part.START | Part.RANDOM_START | Part.HOLES,
    range(1, 13),
    gettext_noop("The knight's game is played on sides up to {most}."),
    default_side=5,
    words=("private",),
    implied=(*_OF_TOURS, "play"),
    examples=("5 a1", "puzzle", "6 a1", "8 a1", "4x3 a1", "5 a1 without c3", "5 a1 private"),
    variant=KNIGHT_PUZZLE,
    is_game=True,
)
SHOW_QUEENS = Syntax(
    "/queens show",
    Part.NUMBER | Part.HOLES,
    range(1, 1001),
    gettext_noop("Solutions are shown for sizes up to {most:,}."),
    words=("distinct", "random", "last", "private"),
    implied=(*_OF_QUEENS, "show", "first"),
    examples=("8", "8 17", "8 distinct", "6", "12 5000", "16 7000000", "100", "8 without d4 e5"),
    subcommand="queens",
)
COUNT_QUEENS = Syntax(
    "/queens count",
    Part.HOLES,
    range(1, LARGEST_COUNTED + 1),
    gettext_noop("I have counts only up to size {most}, where the published counts end."),
    words=("private",),
    implied=(*_OF_QUEENS, "show", "count", "distinct"),  # every count gives the distinct solutions too
    examples=("8", "12", "18", "27", "8 without d4"),
    subcommand="count",
)
SOLVE_QUEENS = Syntax(
    "/queens solve",
    Part.QUEENS | Part.HOLES,
    range(1, 1001),
    gettext_noop("Positions are completed for sizes up to {most:,}."),
    words=("private",),
    implied=(*_OF_QUEENS, "show", "solve", "including"),
    examples=("8 b4 f2", "8 d4", "12 a1 c2", "20 j10", "200 b4 f2", "8 b4 without d4"),
    subcommand="queens",
)
PLAY_COLOURS = Syntax(
    "/queens play",
    Part.NONE,
    range(5, 11),
    gettext_noop("Colours are played on sizes {least} to {most}."),
    default_side=7,
    words=(*MODES, *GRADES, "race", "private"),
    implied=(*_OF_QUEENS, "play"),
    keywords=("colours", "race", *GRADES),
    is_game=True,
)
PLAY_QUEENS = Syntax(
    "/queens play",
    Part.NONE,
    range(4, 11),
    gettext_noop("The game is played on sizes {least} to {most}."),
    default_side=4,
    words=("coach", "classic", *GRADES, "race", "private"),
    implied=(*_OF_QUEENS, "play"),
    examples=("4", "6", "8", "7 colours", "7 colours hard", "7 colours race", "8 classic", "8 private"),
    variant=PLAY_COLOURS,
    is_game=True,
)
WATCH_QUEENS = Syntax(
    "/watch queens",
    Part.NONE,
    range(4, 9),
    gettext_noop("The search can be watched for sizes {least} to {most}."),
    default_side=4,
    words=("tree", "private"),
    implied=(*_OF_QUEENS, "show", "watch", "dfs"),
    examples=("4", "5", "6", "7", "8", "4 tree"),
    subcommand="watch queens",
)

# A request that was typed under the wrong command is offered under the first of these that accepts it.
COMMANDS = (TOUR, COMPARE, WATCH_TOUR, KNIGHT, SHOW_QUEENS, COUNT_QUEENS, SOLVE_QUEENS, PLAY_QUEENS, WATCH_QUEENS)

TOUR_IN_TERMINAL = replace(
    TOUR.in_terminal(),
    sides=range(1, LARGEST_AREA_IN_TERMINAL + 1),
    wrong_size=gettext_noop("A board can have up to {most:,} squares."),
)
SHOW_IN_TERMINAL = replace(
    SHOW_QUEENS,
    sides=range(1, 1_000_001),
    words=(*SHOW_QUEENS.in_terminal().words, "all"),
    implied=(*SHOW_QUEENS.implied, "solve"),
    examples=("8 17", "8 all", "8 distinct", "8 random", "100000", "8 without d4 e5"),
)
