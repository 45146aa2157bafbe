"""A game of queens as a picture, with its hint or its solution."""

from dataclasses import dataclass

from render.queens import Position, queens_png
from solvers.board import Square
from solvers.play import Stage
from solvers.queens import game as queens


@dataclass(frozen=True)
class QueensPicture:
    standing: tuple[Square, ...]  # the queens in the picture, which are a solution if the game was given up
    hint: queens.Hint | None
    data: bytes


def draw(game: queens.Game, hinted: bool, latest: Square | None) -> QueensPicture:
    playing = game.stage is Stage.PLAYING
    standing = game.nearest_solution() if game.stage is Stage.GIVEN_UP else game.placed
    hint = game.hint() if hinted and playing else None
    position = Position(
        game.size,
        standing,
        show_conflicts=game.coach or not playing,
        show_attacks=game.coach and playing,
        latest=latest if playing else None,
        to_place=hint.square if hint and not hint.lift else None,
        to_lift=hint.square if hint and hint.lift else None,
    )
    return QueensPicture(standing, hint, queens_png(position))
