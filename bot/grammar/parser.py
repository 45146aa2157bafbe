"""Parses a request once, into one value that holds what was said and nothing more. Defaults come later.

A mistake does not stop the parser. It records the mistake and carries on with the nearest valid value, so that the
refusal can offer a correction. That holds only if every part of the text was understood. A part that was not may change
the meaning of the rest, as "except" does, so then the refusal offers nothing.
"""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bot.errors import BadRequest
from bot.grammar.holes import LARGEST_SIDE_WITH_HOLES, with_holes
from bot.grammar.offers import offers
from bot.grammar.squares import Conversions, OffBoard, conversions_of, locate, squares_meant
from bot.grammar.syntax import ALTERNATIVES, COMMANDS, PUZZLE_NAMES, Part, Syntax
from bot.grammar.tokens import (
    NEGATIONS,
    Landmark,
    Ordinal,
    RowColumn,
    Sides,
    SquareName,
    Token,
    TypedSquare,
    Typo,
    quoted,
    tokenise,
)
from bot.i18n import _
from solvers.board import Board, Square

T = TypeVar("T")

# The words that say what the squares after them are for.
_MARKS = {"from": Part.START, "to": Part.END, "without": Part.HOLES}
_OPPOSITES: dict[Token, str] = {"closed": "open", "open": "closed"}


@dataclass
class Faults:
    """The mistakes in a request, in the order in which they were found. A refusal names the first."""

    causes: list[str] = field(default_factory=list)
    is_understood: bool = True  # whether every part of the text has a meaning, so that a correction can be offered
    has_unused: bool = False  # whether some part is of no use to this command, and so may be meant for another

    def __bool__(self) -> bool:
        return bool(self.causes)

    def add(self, cause: str, *, understood: bool = True, unused: bool = False) -> None:
        self.causes.append(cause)
        self.is_understood &= understood
        self.has_unused |= unused

    def only(self, values: Iterable[T]) -> T | None:
        """The first value, or None if there are none. Repeating a value is fine, but two different ones are a fault."""
        different = list(dict.fromkeys(values))
        if len(different) > 1:
            self.contradict(different[0], different[1])
        return different[0] if different else None

    def contradict(self, one: object, other: object) -> None:
        self.add(_("{one} and {other} contradict each other.").format(one=quoted(one), other=quoted(other)))

    def within(self, number: int, allowed: range, cause: str) -> int:
        """Clamps the number to `allowed`. If it was outside, records `cause`, which may contain {least} and {most}."""
        if number not in allowed:
            self.add(cause.format(least=allowed[0], most=allowed[-1]))
        return max(allowed[0], min(number, allowed[-1]))


@dataclass(frozen=True)
class Request:
    """Whatever was not said is None or empty. Only the board has a default, since squares need one."""

    text: str
    syntax: Syntax
    faults: Faults
    board: Board
    has_size: bool
    starts: tuple[Square, ...]  # any one of them will do, as with "from a corner"
    ends: tuple[Square, ...]
    queens: tuple[Square, ...]
    number: int | None
    bare_numbers: tuple[int, ...]  # what was given besides the size, if that was only numbers outside any pair
    words: tuple[str, ...]
    conversions: Conversions
    is_upright: bool  # the start or a queen was given by its place on the page, such as "top left" or "(2,3)"

    @property
    def ends_on_its_start(self) -> bool:
        """As in "a1 to a1", which is how one says "and back again"."""
        return len(self.starts) == 1 and self.starts == self.ends

    def word(self, among: Collection[str]) -> str | None:
        """The one of these words that was said, if any."""
        return next((word for word in self.words if word in among), None)

    def refusal(self, *nearest: object) -> BadRequest:
        """Names the first fault. It offers another command that accepts the text, and then the `nearest` requests."""
        lines = offers(self.syntax.name, *nearest) if self.faults.is_understood else []
        if self.faults.has_unused:
            lines = [*self._elsewhere(), *lines]
        return BadRequest(self.faults.causes[0], *lines)

    def __str__(self) -> str:
        board, syntax = self.board, self.syntax
        parts = []
        if syntax.sides:
            parts.append(f"{board.files}x{board.ranks}" if Part.OBLONG in syntax.parts else str(board.files))
        if self.starts:
            parts += ["from", board.name(self.starts[0])]
        if self.ends:
            parts += ["to", board.name(self.ends[0])]
        parts += map(board.name, self.queens)
        parts += [word for word in self.words if word in syntax.listed_words]
        if self.number is not None:
            parts.append(str(self.number))
        return with_holes(" ".join(parts), board)

    def _elsewhere(self) -> list[str]:
        """Offers the first other command that accepts the text. Commands of the same puzzle come first."""
        others = [syntax for syntax in COMMANDS if syntax.name != self.syntax.name]
        same_puzzle = [syntax for syntax in others if syntax.is_about_queens == self.syntax.is_about_queens]
        other_puzzle = [syntax for syntax in others if syntax not in same_puzzle]
        for syntax in same_puzzle + other_puzzle:
            request = parse(self.text, syntax)
            # A bare board would suit any command, so the other puzzle is offered only to someone who named it.
            is_meant = syntax in same_puzzle or request.word(PUZZLE_NAMES)
            if is_meant and not request.faults:
                return offers(syntax.name, request)
        return []


class Marked(NamedTuple):
    """A square or a number, with the word that says what it is for: from, to or without."""

    mark: str | None
    value: TypedSquare | int


def parse(text: str, syntax: Syntax, *, counts_from_0: bool = False, queens: Sequence[SquareName] = ()) -> Request:
    """Rows and columns count from 1, unless one is 0 or `counts_from_0` is set. `queens` were read from elsewhere."""
    faults = Faults()
    written = _corrected(tokenise(text, syntax.known_words, syntax.listed_words, Part.NUMBER in syntax.parts), faults)
    tokens = _without_negations(_without_commas(written), faults)
    if syntax.variant and any(token in syntax.variant.keywords for token in tokens):
        return parse(text, syntax.variant)

    # Decide what each number and each square is for.
    marked, words = _mark(tokens, faults)
    sides = faults.only(token for token in tokens if isinstance(token, Sides))
    if syntax.sides and not sides:
        sides, marked = _take_sides(marked, syntax)
    ordinals = [token.number for token in tokens if isinstance(token, Ordinal)]
    numbers, marked = _take_numbers(marked, ordinals, syntax, faults)
    bare_numbers = tuple(each.value for each in marked if isinstance(each.value, int))
    squares = pair_numbers(marked, faults, counts_from_0)
    squares += [(None, name) for name in queens]
    typed = _by_part(squares, syntax, faults)

    # Make the board, and find the squares on it.
    board = _board(sides, syntax, faults)
    is_resized = sides is not None and sides != Sides(board.files, board.ranks)
    board = _with_holes(board, typed[Part.HOLES], is_resized, faults)
    starts = _end_of_tour(typed[Part.START], board, faults)
    ends = _end_of_tour(typed[Part.END], board, faults)
    placed = _placed(typed[Part.QUEENS], board, faults)

    unclear = _hole_or_start(written)
    if unclear and not starts:
        cause = _("Is {square} a hole, or the start? Put “from” before a start, or a comma after the last hole.")
        faults.add(cause.format(square=quoted(unclear)), understood=False)
    for group in ALTERNATIVES:
        faults.only(word for word in words if word in group)
    number = faults.only(numbers)
    return Request(
        text,
        syntax,
        faults,
        board,
        has_size=sides is not None,
        starts=starts,
        ends=ends,
        queens=placed,
        number=number,
        bare_numbers=bare_numbers if len(bare_numbers) == len(marked) else (),
        words=words,
        conversions=() if faults else conversions_of((square for _mark, square in squares), board),
        is_upright=any(map(_is_a_place_on_the_page, typed[Part.START] + typed[Part.QUEENS])),
    )


def tokens_of(
    text: str, known: Collection[str], listed: Collection[str], faults: Faults, *, has_number: bool = False
) -> list[Token]:
    """The tokens, with each slip corrected and each negation resolved."""
    written = _corrected(tokenise(text, known, listed, has_number), faults)
    return _without_negations(_without_commas(written), faults)


def pair_numbers(
    marked: Sequence[Marked], faults: Faults, counts_from_0: bool = False
) -> list[tuple[str | None, TypedSquare]]:
    """Pairs up the remaining numbers as rows and columns. A number left over is a fault, not silently ignored."""
    squares: list[tuple[str | None, TypedSquare]] = []
    rest = deque(marked)
    while rest:
        mark, value = rest.popleft()
        if not isinstance(value, int):
            squares.append((mark, value))
        elif rest and isinstance(rest[0].value, int):
            squares.append((mark, RowColumn(value, rest[0].value)))
            rest.popleft()
        else:
            faults.add(_unplaced(value), understood=False)
    pairs = [square for _mark, square in squares if isinstance(square, RowColumn)]
    if counts_from_0 or any(0 in (pair.row, pair.column) for pair in pairs):
        return [(mark, replace(each, first=0) if isinstance(each, RowColumn) else each) for mark, each in squares]
    return squares


def read_lone_number(text: str, last: int) -> int:
    """What was typed into a `Go to` dialog."""
    faults = Faults()
    match tokens_of(text, ("first", "last"), (), faults, has_number=True):
        case [int(number)] | [Ordinal(number)] if 1 <= number <= last and not faults:
            return number
        case ["first" | "last" as end] if not faults:
            return 1 if end == "first" else last
    raise BadRequest(_("Choose a number from 1 to {last:,}.").format(last=last))


def _corrected(tokens: Iterable[Token | Typo], faults: Faults) -> list[Token]:
    """Records each typo as a fault, and puts what it meant in its place, if that is known."""
    result: list[Token] = []
    for token in tokens:
        if not isinstance(token, Typo):
            result.append(token)
            continue
        faults.add(token.cause, understood=token.meant is not None, unused=token.is_unused)
        if token.meant is not None:
            result.append(token.meant)
    return result


def _hole_or_start(tokens: Sequence[Token]) -> Token | None:
    """The a1 of "without d4 e4, a1 to h1", which the comma may either join to the holes or part from them."""
    is_among_holes = False
    for index, token in enumerate(tokens):
        if isinstance(token, str) and token != ",":
            is_among_holes = token in NEGATIONS
        elif is_among_holes:
            match tokens[index + 1 : index + 4]:
                case [",", square, "to"] if isinstance(square, TypedSquare):
                    return square
    return None


def _without_commas(tokens: Sequence[Token]) -> list[Token]:
    """A comma matters only to `_hole_or_start`."""
    return [token for token in tokens if token != ","]


def _without_negations(tokens: Sequence[Token], faults: Faults) -> list[Token]:
    """Reads "no e4" as a hole and "not closed" as open. Any other negation is a fault, so none is ever dropped."""
    result: list[Token] = []
    rest = deque(tokens)
    while rest:
        token = rest.popleft()
        following = rest[0] if rest else None
        if token != "not":
            result.append(token)
        elif following in _OPPOSITES:
            result.append(_OPPOSITES[rest.popleft()])
        elif not isinstance(following, TypedSquare):
            faults.add(_("I can't rule that out. Say what you want, rather than what you don't."), understood=False)
        elif "random" in tokens:
            cause = _("Is {square} a hole, or a square not to start on? For a hole, write “without”. Or name a start.")
            faults.add(cause.format(square=quoted(following)), understood=False)
        else:
            result.append("without")
    return result


def _mark(tokens: Sequence[Token], faults: Faults) -> tuple[list[Marked], tuple[str, ...]]:
    """Sorts the tokens into squares and numbers, each with its mark, and the other words.

    `from` and `to` mark the next square, and `without` marks every square up to the next word.
    """
    marked: list[Marked] = []
    words: list[str] = []
    mark: str | None = None
    is_waiting = False  # whether the mark has had no square yet
    rest = deque(tokens)
    while rest:
        token = rest.popleft()
        following = rest[0] if rest else None
        if mark and isinstance(token, int) and isinstance(following, int):  # "from 4 5"
            token = RowColumn(token, following)
            rest.popleft()

        if isinstance(token, TypedSquare):
            marked.append(Marked(mark, token))
            is_waiting = False
            if mark != "without":
                mark = None
            continue
        if token == "or":
            joins_holes = mark == "without" and isinstance(following, TypedSquare)  # "without d4 or e4"
            if not joins_holes:
                faults.add(_("I can't choose for you, so leave out “or”."), understood=False)
            continue
        if token == mark:  # "starting from" and "without holes" each say one thing twice
            continue

        # Any other token ends the mark that came before it.
        is_random_start = mark == "from" and token == "random"
        if is_waiting and not is_random_start:
            faults.add(_lacks_a_square(mark), understood=False)
        mark, is_waiting = None, False
        if isinstance(token, int):
            marked.append(Marked(None, token))
        elif isinstance(token, str) and token in _MARKS:
            mark, is_waiting = token, True
        elif isinstance(token, str):
            words.append(token)
    if is_waiting:
        faults.add(_lacks_a_square(mark), understood=False)
    return marked, tuple(dict.fromkeys(words))


def _take_sides(marked: list[Marked], syntax: Syntax) -> tuple[Sides | None, list[Marked]]:
    """Turns the first one or two bare numbers into the board's size.

    Each square needs two numbers, so the board takes one from an odd count (`8 4 5`) and two from an even one (`6 5`).
    It takes two different numbers only if it may be oblong.
    """
    numbers = {index: each.value for index, each in enumerate(marked) if isinstance(each.value, int)}
    if not numbers:
        return None, marked
    first = min(numbers)
    files = numbers[first]
    ranks = numbers.get(first + 1)
    may_take_two = len(numbers) % 2 == 0 and Part.NUMBER not in syntax.parts
    if may_take_two and ranks is not None and (ranks == files or Part.OBLONG in syntax.parts):
        return Sides(files, ranks), marked[:first] + marked[first + 2 :]
    return Sides(files, files), marked[:first] + marked[first + 1 :]


def _take_numbers(
    marked: list[Marked], ordinals: list[int], syntax: Syntax, faults: Faults
) -> tuple[list[int], list[Marked]]:
    """Where the command picks a solution or a level, the numbers that are left after the size are meant for that."""
    if Part.NUMBER not in syntax.parts:
        if ordinals:
            faults.add(_unplaced(ordinals[-1]), understood=False, unused=True)
        return [], marked
    numbers = ordinals + [each.value for each in marked if isinstance(each.value, int)]
    if len(numbers) > 1 and syntax.sides:
        faults.add(_("Give a size and at most one number. Thousands may have commas, but no spaces."), understood=False)
    return numbers, [each for each in marked if not isinstance(each.value, int)]


def _by_part(
    squares: Sequence[tuple[str | None, TypedSquare]], syntax: Syntax, faults: Faults
) -> dict[Part, list[TypedSquare]]:
    """Sorts the squares into starts, ends, holes and queens."""
    typed: dict[Part, list[TypedSquare]] = {part: [] for part in (Part.START, Part.END, Part.HOLES, Part.QUEENS)}
    for mark, square in squares:
        if mark:
            part = _MARKS[mark]
        elif Part.QUEENS in syntax.parts:
            part = Part.QUEENS
        elif typed[Part.START]:
            part = Part.END
        else:
            part = Part.START

        if part in syntax.parts:
            typed[part].append(square)
        elif part is Part.HOLES:
            faults.add(_("This command takes no holes."), unused=True)
        else:
            faults.add(_("This command has no use for the square {text}.").format(text=quoted(square)), unused=True)
    return typed


def _board(sides: Sides | None, syntax: Syntax, faults: Faults) -> Board:
    default = syntax.default_side
    if sides and not syntax.sides:
        faults.add(_("A puzzle has its own board and start, so give only its level."))
    if not sides or not syntax.sides:
        return Board(default, default)
    if not sides.files or not sides.ranks:
        faults.add(_("A board needs at least one file and one rank."))
    cause = _(syntax.wrong_size)
    files = faults.within(sides.files or default, syntax.sides, cause)
    ranks = faults.within(sides.ranks or default, syntax.sides, cause)
    if files != ranks and Part.OBLONG not in syntax.parts:
        faults.add(_("Queens need a square board."))
        files = ranks = max(files, ranks)
    return Board(files, ranks)


def _with_holes(whole: Board, typed: Sequence[TypedSquare], is_resized: bool, faults: Faults) -> Board:
    """If we had to resize the board, a hole that is now outside it is dropped rather than moved."""
    holes: set[Square] = set()
    for each in typed:
        try:
            holes.update(squares_meant(each, whole))
        except OffBoard as off:
            faults.add(str(off))
            if not is_resized:
                holes.add(off.nearest)
    if holes and max(whole.sides) > LARGEST_SIDE_WITH_HOLES:
        faults.add(_("With holes, the board's sides can be at most {most}.").format(most=LARGEST_SIDE_WITH_HOLES))
    elif len(holes) == whole.area:
        faults.add(_("That takes out every square."))
    else:
        return replace(whole, holes=frozenset(holes))
    return whole


def _end_of_tour(typed: Sequence[TypedSquare], board: Board, faults: Faults) -> tuple[Square, ...]:
    """The squares that the start, or the end, may be. It may be typed twice, as in `e5 start:(4,5)`, if both agree."""
    square = faults.only(_by_its_name(each, board) for each in typed)
    return _choices(square, board, faults) if square else ()


def _by_its_name(typed: TypedSquare, board: Board) -> TypedSquare:
    """The square's name, such as e5. What does not mean exactly one square of the board stays as it was typed."""
    try:
        return SquareName(*board.locate(locate(typed, board)))
    except BadRequest:
        return typed


def _choices(typed: TypedSquare, board: Board, faults: Faults) -> tuple[Square, ...]:
    """The squares that it may mean, other than holes. One that is off the board is moved to the nearest."""
    try:
        squares = squares_meant(typed, board)
    except OffBoard as off:
        faults.add(str(off))
        squares = [off.nearest]
    if board.holes.issuperset(squares):
        faults.add(_("{square} is a hole, so no piece can stand there.").format(square=board.name(squares[0])))
    return tuple(square for square in squares if square not in board.holes)


def _placed(typed: Sequence[TypedSquare], board: Board, faults: Faults) -> tuple[Square, ...]:
    """A queen on "a corner" takes the first that no other queen has."""
    choices = [_choices(each, board, faults) for each in typed]
    taken = {squares[0] for squares in choices if len(squares) == 1}
    placed = []
    for squares in filter(None, choices):
        free = [square for square in squares if square not in taken]
        queen = free[0] if free else squares[0]
        placed.append(queen)
        taken.add(queen)
    return tuple(dict.fromkeys(placed))


def _is_a_place_on_the_page(typed: TypedSquare) -> bool:
    return not isinstance(typed, SquareName) and typed not in (Landmark.CORNER, Landmark.CENTRE)


def _unplaced(number: int) -> str:
    cause = _("I can't tell what {number} is for. A board is like 8 or 6x5, and a square like c3 or (4,5).")
    return cause.format(number=quoted(number))


def _lacks_a_square(mark: str | None) -> str:
    if mark == "without":
        return _("Name the squares to take out, such as: without d4 e4.")
    return _("A start or an end is a square, such as c3.")
