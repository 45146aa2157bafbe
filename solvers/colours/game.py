"""Coloured queens as a game. A queen crosses out what she rules out; the player and the hints cross out the rest."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Self

from solvers.board import Board, Square
from solvers.colours.deduction import Step, next_step
from solvers.colours.puzzle import Puzzle, Unit, UnitKind
from solvers.colours.search import solutions
from solvers.play import Illegal, Stage
from solvers.queens.game import (
    Fault,
    Lift,
    Place,
    Shift,
    name_queens_move,
    name_squares,
    parse_queens_move,
    parse_squares,
)
from solvers.queens.search import squares_of


@dataclass(frozen=True)
class Put(Place):
    """Places a queen, and lifts any other from her rank."""


@dataclass(frozen=True)
class Cross:
    squares: tuple[Square, ...]
    count = 0  # a cross is a note, not a move to be scored


@dataclass(frozen=True)
class Erase:
    squares: tuple[Square, ...]
    count = 0


@dataclass(frozen=True)
class Note:
    """The player says that the queens of these ranks, or of these files, have these colours."""

    lines: tuple[Unit, ...]
    colours: tuple[Unit, ...]
    count = 0


Move = Place | Lift | Shift | Cross | Erase | Note

_BY_SIGN: dict[str, type[Put | Cross | Erase]] = {"=": Put, "x": Cross, "o": Erase}
_NOTE = re.compile(r"(?P<kind>rank|file)(?P<lines>[\d,]+)=(?P<colours>[\d,]+)")


@dataclass(frozen=True)
class Noted:
    """A note that was made, and the crosses that it stands for."""

    note: Note
    squares: tuple[Square, ...]


class CrossFault(Enum):
    CROSSED = auto()
    UNCROSSED = auto()
    APART = auto()  # a note names a colour that has no square in its lines
    NOTHING_NEW = auto()  # a note would cross out no free square


class Clash(NamedTuple):
    earlier: Square
    later: Square
    shared: UnitKind | None  # None if they only touch


@dataclass(frozen=True)
class Hint:
    """A hint that crosses squares out has only a `step`. One about a mistake has only a `move` or a `wrong_note`."""

    move: Place | Lift | Erase | None = None
    step: Step | None = None
    wrong_note: Note | None = None


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    placed: tuple[Square, ...] = ()  # in the order in which they came
    crossed: tuple[Square, ...] = ()  # by hand or by a hint
    taught: tuple[Square, ...] = ()  # the crossed squares that the latest hint added; the next move clears this
    stage: Stage = Stage.PLAYING
    notes: tuple[Noted, ...] = ()
    withdrawn: Note | None = None  # the wrong note that the latest hint took back; the next move clears this

    def __post_init__(self) -> None:
        if not set(self.placed + self.crossed + self.taught) <= set(self.board.indexes):
            raise ValueError("a queen or a cross is off the board")

    @property
    def size(self) -> int:
        return self.puzzle.size

    @property
    def board(self) -> Board:
        return self.puzzle.board

    @property
    def answer(self) -> tuple[Square, ...]:
        return _answer(self.puzzle)

    @property
    def ruled_out(self) -> set[Square]:
        """The empty squares that the placed queens rule out."""
        return {square for queen in self.placed for square in self.puzzle.ruled_out_by(queen)} - set(self.placed)

    @property
    def free(self) -> set[Square]:
        return set(self.board.indexes).difference(self.placed, self.crossed, self.ruled_out)

    @property
    def clashes(self) -> list[Clash]:
        ruled_out = {queen: self.puzzle.ruled_out_by(queen) for queen in self.placed}
        return [Clash(a, b, self._shared(a, b)) for a, b in combinations(self.placed, 2) if b in ruled_out[a]]

    @property
    def unit_without_room(self) -> Unit | None:
        """A unit that has neither a queen nor a square left for one."""
        room = self.free.union(self.placed)
        for kind in UnitKind:
            for index in range(self.size):
                unit = Unit(kind, index)
                if room.isdisjoint(self.puzzle.squares(unit)):
                    return unit
        return None

    @property
    def progress(self) -> int:
        return -1 if self.clashes else len(self.placed)

    def apply(self, move: Move) -> Self:
        game = replace(self, taught=(), withdrawn=None)
        match move:
            case Place(squares) | Cross(squares) if set(squares) & set(self.placed):
                raise Illegal(Fault.TAKEN)
            case Put(squares):
                ranks = {square // self.size for square in squares}
                others = tuple(queen for queen in self.placed if queen // self.size not in ranks)
                return replace(game, placed=others)._place(squares)
            case Place(squares):
                return game._place(squares)
            case Lift(squares):
                return replace(game, placed=_without(self.placed, squares, Fault.VACANT))
            case Shift(origins, squares):
                return game.apply(Lift(origins)).apply(Place(squares))
            case Cross(squares):
                if not self.free.issuperset(squares):
                    raise Illegal(CrossFault.CROSSED)
                return replace(game, crossed=self.crossed + squares)
            case Erase(squares):
                return replace(game, crossed=_without(self.crossed, squares, CrossFault.UNCROSSED))
            case Note():
                return game._with_note(move)

    def opening(self) -> Self:
        return type(self)(self.puzzle)

    def give_up(self) -> Self:
        return replace(self, stage=Stage.GIVEN_UP)

    def name_move(self, move: Move) -> str:
        """`=c3` puts the queen of rank 3 there, `xc3` crosses the square out and `oc3` erases the cross.

        A note is its kind of line, their indexes and those of the colours: `rank2=0` says that rank 3 has colour A.
        """
        match move:
            case Put(squares):
                return "=" + name_squares(self.board, squares)
            case Cross(squares):
                return "x" + name_squares(self.board, squares)
            case Erase(squares):
                return "o" + name_squares(self.board, squares)
            case Note(lines, colours):
                return f"{lines[0].kind.value}{_name_units(lines)}={_name_units(colours)}"
        return name_queens_move(self.board, move)

    def parse_move(self, name: str) -> Move:
        sign, squares = name[:1], name[1:]
        if sign in _BY_SIGN:
            return _BY_SIGN[sign](parse_squares(self.board, squares))
        if note := _NOTE.fullmatch(name):
            lines = self._parse_units(UnitKind(note["kind"]), note["lines"])
            return Note(lines, self._parse_units(UnitKind.COLOUR, note["colours"]))
        return parse_queens_move(self.board, name)

    def hint(self) -> Hint:
        """For a game that is not solved: how to mend the latest mistake, or else the next deduction."""
        answer = self.answer
        wrong_queens = [queen for queen in self.placed if queen not in answer]
        if wrong_queens:
            return Hint(Lift((wrong_queens[-1],)))
        wrong_crosses = [square for square in self.crossed if square in answer]
        if wrong_crosses:
            latest = wrong_crosses[-1]
            wrong_notes = [noted.note for noted in self.notes if latest in noted.squares]
            return Hint(wrong_note=wrong_notes[-1]) if wrong_notes else Hint(Erase((latest,)))
        step = next_step(self.puzzle, self.placed, self.crossed)
        if not step:  # the rules may not solve a puzzle that we did not make
            missing = min(set(answer) - set(self.placed))
            return Hint(Place((missing,)))
        if step.queen is None:
            return Hint(step=step)
        return Hint(Place((step.queen,)), step)

    def after_hint(self) -> Self:
        """A hint makes the crosses of its deduction, or takes back a wrong note. A move is left to the player."""
        hint = self.hint()
        if hint.wrong_note:
            return self._without_note(hint.wrong_note)
        if hint.step and hint.step.out:
            return replace(self, crossed=self.crossed + hint.step.out, taught=hint.step.out, withdrawn=None)
        return self

    def last_hint(self) -> Hint | None:
        """The hint that led to this position, if one did."""
        if self.withdrawn:
            return Hint(wrong_note=self.withdrawn)
        if not self.taught:
            return None
        earlier = tuple(square for square in self.crossed if square not in self.taught)
        return replace(self, crossed=earlier).hint()

    def _parse_units(self, kind: UnitKind, names: str) -> tuple[Unit, ...]:
        indexes = [int(name) for name in names.split(",")]
        if max(indexes) >= self.size:
            raise ValueError(f"there is no {kind.value} {max(indexes)}")
        return tuple(Unit(kind, index) for index in indexes)

    def _with_note(self, note: Note) -> Self:
        """Crosses out the rest of the lines and colours. The answer is not consulted, so nothing is given away."""
        lines = {square for line in note.lines for square in self.puzzle.squares(line)}
        regions = [set(self.puzzle.squares(colour)) for colour in note.colours]
        if any(region.isdisjoint(lines) for region in regions):
            raise Illegal(CrossFault.APART)
        rest = lines ^ set().union(*regions)  # in the lines or in the colours, but not in both
        if self.free.isdisjoint(rest):
            raise Illegal(CrossFault.NOTHING_NEW)
        new = tuple(sorted(rest.difference(self.placed, self.crossed)))
        shared = tuple(sorted(rest & _squares_of(self.notes)))
        return replace(self, crossed=self.crossed + new, notes=(*self.notes, Noted(note, new + shared)))

    def _without_note(self, note: Note) -> Self:
        """A cross stays if it was made by hand, or if another note stands for it too."""
        kept = tuple(noted for noted in self.notes if noted.note != note)
        erased = _squares_of(self.notes) - _squares_of(kept)
        crossed = tuple(square for square in self.crossed if square not in erased)
        return replace(self, crossed=crossed, notes=kept, taught=(), withdrawn=note)

    def _place(self, squares: tuple[Square, ...]) -> Self:
        crossed = tuple(square for square in self.crossed if square not in squares)
        game = replace(self, placed=self.placed + squares, crossed=crossed)
        if len(set(squares)) < len(squares):
            raise Illegal(Fault.TAKEN)
        if len(game.placed) > self.size:
            raise Illegal(Fault.TOO_MANY)
        is_solved = len(game.placed) == self.size and not game.clashes
        return replace(game, stage=Stage.SOLVED) if is_solved else game

    def _shared(self, a: Square, b: Square) -> UnitKind | None:
        if a // self.size == b // self.size:
            return UnitKind.RANK
        if a % self.size == b % self.size:
            return UnitKind.FILE
        if self.puzzle.colour_of(a) == self.puzzle.colour_of(b):
            return UnitKind.COLOUR
        return None


def _name_units(units: tuple[Unit, ...]) -> str:
    return ",".join(str(unit.index) for unit in units)


def _squares_of(notes: tuple[Noted, ...]) -> set[Square]:
    return {square for noted in notes for square in noted.squares}


def _without(squares: tuple[Square, ...], gone: tuple[Square, ...], if_missing: Enum) -> tuple[Square, ...]:
    if not set(gone) <= set(squares):
        raise Illegal(if_missing)
    return tuple(square for square in squares if square not in gone)


@lru_cache(maxsize=256)
def _answer(puzzle: Puzzle) -> tuple[Square, ...]:
    """The queens' squares in the puzzle's solution, or an empty tuple if it has no solution."""
    files = next(solutions(puzzle), ())
    return squares_of(files, puzzle.size)
