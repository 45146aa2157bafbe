"""Requests in a game of queens. Each one's `str` reads back as the same request."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import BadRequest
from bot.grammar.parser import Faults, Marked, pair_numbers, parse, tokens_of
from bot.grammar.squares import locate
from bot.grammar.syntax import GRADES, MODES, PLAY_COLOURS, PLAY_QUEENS
from bot.grammar.tokens import Token, TypedSquare, normalise
from bot.i18n import _
from solvers.board import Board, Square
from solvers.colours import game as colours
from solvers.colours.generation import GENERATED_SIZES, Difficulty
from solvers.queens import game as queens
from solvers.queens.game import Lift, Place, Shift

# These are replaced before parsing, because in other requests an arrow only separates two squares, and "remove" makes
# a hole.
_ARROW = re.compile("[-=]*>|→|移[动動]?[到至]")
_LIFT = re.compile(r"\b(?:remove|pick up|take off)\b|拿[走掉起]|移除|去掉|移走")
_DASHED_PAIR = re.compile(r"\s*[a-z]\d+\s*[-–—]\s*[a-z]\d+\s*")  # as in b1-c1
_MOVE_WORDS = ("lift", "to", "from", "move", "place", "queens")


@dataclass(frozen=True)
class NewGame:
    size: int
    mode: str  # coach, classic or colours
    race: bool = False
    grade: Difficulty | None = None  # only for colours; without one, the size decides how hard the puzzle is

    @classmethod
    def coloured(cls, size: int, grade: Difficulty | None = None) -> "NewGame":
        """A new puzzle as near to this size as we make them. A board that somebody brought may be smaller or larger."""
        nearest = max(GENERATED_SIZES[0], min(size, GENERATED_SIZES[-1]))
        return cls(nearest, "colours", grade=grade)

    def __str__(self) -> str:
        words = [str(self.size), self.mode]
        if self.grade:
            words.append(self.grade.value)
        if self.race:
            words.append("race")
        return " ".join(words)


@dataclass(frozen=True)
class TypedMove:
    """The squares to lift queens from and to place queens on. They can be located only once the board is known."""

    lifted: tuple[TypedSquare, ...]
    placed: tuple[TypedSquare, ...]

    def __str__(self) -> str:
        lifted = " ".join(map(str, self.lifted))
        placed = " ".join(map(str, self.placed))
        if lifted and placed:
            return f"{lifted} to {placed}"
        return f"lift {lifted}" if lifted else placed

    def is_for(self, match: object) -> bool:
        """A typed move means the same in any position."""
        return True

    def action(self, game: queens.Game | colours.Game) -> Place | Lift | Shift:
        lifted = _located(self.lifted, game.board)
        placed = _located(self.placed, game.board)
        if not placed:
            return Lift(lifted)
        if lifted and lifted != placed:
            return Shift(lifted, placed)
        new = tuple(square for square in placed if square not in game.placed)
        others = tuple(queen for queen in game.placed if queen not in placed)
        if others and len(placed) == game.size:  # a square for every queen is a whole position
            return Shift(others, new)
        return Place(new or placed)  # if nothing is new, the game says that the queens are there already


def read_new_game(text: str) -> NewGame:
    said = parse(text, PLAY_QUEENS)
    mode = said.word(MODES)
    grade = said.word(GRADES)
    race = "race" in said.words
    is_plain = mode in ("coach", "classic")
    if race and is_plain:
        said.faults.add(_("A race is always on a puzzle of coloured queens."))
    if grade and is_plain:
        said.faults.add(_("Only coloured queens can be easy, medium or hard."))
    if said.syntax is PLAY_COLOURS:
        mode = "colours"
    game = NewGame(said.board.files, mode or "coach", race, Difficulty(grade) if grade else None)
    if said.faults:
        raise said.refusal(game if mode else game.size)
    return game


def read_move(text: str) -> TypedMove:
    """Reads the text of /queens place. A refusal offers no correction, since we should not guess a player's move."""
    text = _ARROW.sub(" to ", normalise(text))
    text = _LIFT.sub(" lift ", text)
    if _DASHED_PAIR.fullmatch(text):
        cause = _("That could be one move or two queens. Write “b1 to c1” for a move, or “b1 c1” for two queens.")
        raise BadRequest(cause)
    faults = Faults()
    tokens = tokens_of(text, _MOVE_WORDS, ("lift", "to"), faults)
    tokens = [token for token in tokens if token != "queens"]
    advice = _("Name one square or several, such as b1 d2 or (4,5). To change a queen, write “lift b1” or “b1 to c1”.")
    if faults:
        raise BadRequest(f"{faults.causes[0]} {advice}")
    values = [Marked(None, token) for token in tokens if isinstance(token, int | TypedSquare)]
    squares = tuple(square for _mark, square in pair_numbers(values, faults))
    form = _form(tokens)
    if re.fullmatch("(place )?S( S)*", form):
        return TypedMove((), squares)
    if re.fullmatch("lift (from )?S( S)*", form):
        return TypedMove(squares, ())
    if re.fullmatch("(move )?(from )?S to S", form):
        return TypedMove(squares[:1], squares[1:])
    raise BadRequest(advice)


def _form(tokens: Sequence[Token]) -> str:
    """The move with an S for each square or pair of numbers, so that `lift b1 2 4` becomes `lift S S`."""
    form = " ".join("S" if isinstance(token, TypedSquare) else str(token) for token in tokens)
    return re.sub(r"\d+ \d+", "S", form)


def _located(squares: tuple[TypedSquare, ...], board: Board) -> tuple[Square, ...]:
    return tuple(dict.fromkeys(locate(square, board) for square in squares))
