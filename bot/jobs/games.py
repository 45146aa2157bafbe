"""Games as pictures, with the hint or the solution that their position calls for."""

from dataclasses import dataclass

from render import tour_gif
from render.knight import game_png
from render.queens import Position, queens_png
from solvers.board import Square
from solvers.knight import Tour
from solvers.knight import game as knight
from solvers.queens import game as queens


@dataclass(frozen=True)
class QueensBoard:
    standing: tuple[Square, ...]
    hint: queens.Hint | None
    data: bytes


def draw_queens(game: queens.Game) -> QueensBoard:
    playing = not game.over
    standing = game.nearest_solution() if game.stage is queens.Stage.GIVEN_UP else game.queens
    hint = game.hint() if game.hinted and playing else None
    position = Position(
        game.size,
        standing,
        given=game.fixed,
        show_conflicts=game.coach or game.over,
        show_attacks=game.coach and playing,
        latest=game.moves[-1] if game.moves and playing else None,
        hint=hint.square if hint else None,
    )
    return QueensBoard(standing, hint, queens_png(position))


@dataclass(frozen=True)
class KnightBoard:
    advice: knight.Advice | None
    data: bytes  # a GIF once the game is over


def draw_knight(game: knight.Game) -> KnightBoard:
    if game.solved:
        return KnightBoard(None, tour_gif(Tour(game.board, game.path)))
    advice = game.advice() if game.hinted or game.given_up else None
    if advice and game.given_up:
        return KnightBoard(advice, tour_gif(advice.tour))
    onward = advice.tour.squares[advice.kept] if advice and advice.kept == len(game.path) else None
    return KnightBoard(advice, game_png(game.board, game.path, game.choices, onward))
