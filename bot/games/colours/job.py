"""A game of coloured queens as a picture, with its hint."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from render.colours import Marks, colours_png
from solvers.board import Square
from solvers.colours import game as colours
from solvers.colours.puzzle import Unit, UnitKind
from solvers.play import Stage
from solvers.queens import game as queens


@dataclass(frozen=True)
class ColoursPicture:
    hint: colours.Hint | None
    data: bytes


def draw(game: colours.Game, hinted: bool) -> ColoursPicture:
    if game.stage is not Stage.PLAYING:
        return ColoursPicture(None, colours_png(game.puzzle, game.answer))
    hint = game.hint() if hinted else game.last_hint()  # a hint that changed the position is explained after it
    marks = Marks(game.ruled_out, game.crossed, [(clash.earlier, clash.later) for clash in game.clashes])
    if hint:
        marks = _with_hint(marks, game, hint)
    return ColoursPicture(hint, colours_png(game.puzzle, game.placed, marks))


def _with_hint(marks: Marks, game: colours.Game, hint: colours.Hint) -> Marks:
    def squares(units: Iterable[Unit]) -> set[Square]:
        return {square for unit in units for square in game.puzzle.squares(unit)}

    if hint.wrong_note:
        return replace(marks, framed=squares(hint.wrong_note.lines))
    step = hint.step
    if hint.move:
        (square,) = hint.move.squares
        framed = squares(step.units) if step else {square}
        to_place = square if isinstance(hint.move, queens.Place) else None
        return replace(marks, framed=framed, to_place=to_place)
    assert step, "a hint has a move or a step"
    named = step.units + step.within
    lines = [unit for unit in named if unit.kind is not UnitKind.COLOUR]  # a colour has its border already
    reason = squares(step.units) & game.free
    return replace(marks, framed=squares(lines or named), reason=reason, out=step.out)
