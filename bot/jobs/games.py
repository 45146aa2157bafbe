"""Games as pictures, with the hint or the solution that their position calls for."""

from dataclasses import dataclass

from render import tour_gif
from render.knight import game_png
from render.queens import Position, queens_png
from solvers.board import Square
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
class KnightBoard:
    advice: knight.Advice | None
    data: bytes  # a GIF once the game is over


def draw_knight(game: knight.Game, hinted: bool) -> KnightBoard:
    if game.stage is Stage.SOLVED:
        return KnightBoard(None, tour_gif(Tour(game.board, game.path)))
    advice = game.advice() if hinted or game.stage is Stage.GIVEN_UP else None
    if advice and game.stage is Stage.GIVEN_UP:
        return KnightBoard(advice, tour_gif(advice.tour))
    return KnightBoard(advice, game_png(game.board, game.path, game.choices, advice.square if advice else None))
