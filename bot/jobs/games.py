"""Games as pictures, with the hint or the solution that their position calls for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from render import tour_gif
from render.colours import Marks, colours_png
from render.knight import game_png
from render.queens import Position, queens_png
from solvers.board import Square
from solvers.colours import game as colours
from solvers.colours.puzzle import Unit, UnitKind
from solvers.knight import Tour
from solvers.knight import game as knight
from solvers.play import Stage
from solvers.queens import game as queens


@dataclass(frozen=True)
class QueensBoard:
    standing: tuple[Square, ...]
    hint: queens.Hint | None
    data: bytes


def draw_queens(game: queens.Game, hinted: bool, latest: Square | None) -> QueensBoard:
    playing = game.stage is Stage.PLAYING
    standing = game.nearest_solution() if game.stage is Stage.GIVEN_UP else game.queens
    hint = game.hint() if hinted and playing else None
    position = Position(
        game.size,
        standing,
        given=game.fixed,
        show_conflicts=game.coach or not playing,
        show_attacks=game.coach and playing,
        latest=latest if playing else None,
        to_place=hint.square if hint and not hint.lift else None,
        to_lift=hint.square if hint and hint.lift else None,
    )
    return QueensBoard(standing, hint, queens_png(position))


@dataclass(frozen=True)
class ColoursBoard:
    hint: colours.Hint | None
    data: bytes


def draw_colours(game: colours.Game, hinted: bool) -> ColoursBoard:
    if game.stage is not Stage.PLAYING:
        return ColoursBoard(None, colours_png(game.puzzle, game.answer))
    hint = game.hint() if hinted else game.lesson()
    marks = Marks(game.ruled_out, game.crossed, [(clash.earlier, clash.later) for clash in game.clashes])
    return ColoursBoard(hint, colours_png(game.puzzle, game.placed, _with_hint(marks, game, hint) if hint else marks))


def _with_hint(marks: Marks, game: colours.Game, hint: colours.Hint) -> Marks:
    def squares(units: Iterable[Unit]) -> set[Square]:
        return {square for unit in units for square in game.puzzle.squares(unit)}

    step, move = hint.step, hint.move
    if move:
        (square,) = move.squares
        framed = squares(step.units) if step else {square}
        return replace(marks, lit=framed, framed=framed, to_place=square if isinstance(move, queens.Place) else None)
    assert step, "a hint has a move or a step"
    named = step.units + step.within
    lines = [unit for unit in named if unit.kind is not UnitKind.COLOUR]  # a colour has its border already
    lit, reason = squares(named).union(step.out), squares(step.units) & game.free
    return replace(marks, lit=lit, framed=squares(lines or named), reason=reason, out=step.out)


@dataclass(frozen=True)
class KnightBoard:
    advice: knight.Advice | None
    data: bytes  # a GIF once the game is over


def draw_knight(game: knight.Game, hinted: bool) -> KnightBoard:
    if game.stage is Stage.SOLVED:
        return KnightBoard(None, tour_gif(Tour(game.board, game.path)))
    advice = game.advice() if hinted or game.stage is Stage.GIVEN_UP else None
    if advice and game.stage is Stage.GIVEN_UP:
        return KnightBoard(advice, tour_gif(advice.tour))
    hint = advice.square if advice else None
    return KnightBoard(advice, game_png(game.board, game.path, game.choices, hint, game.flag))
