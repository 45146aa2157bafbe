"""The knight's game as a picture, with its hint or its finished tour."""

from dataclasses import dataclass

from render import tour_gif
from render.knight import game_png
from solvers.knight import Tour
from solvers.knight import game as knight
from solvers.play import Stage


@dataclass(frozen=True)
class KnightPicture:
    advice: knight.Advice | None
    data: bytes  # a GIF once the game is over


def draw(game: knight.Game, hinted: bool) -> KnightPicture:
    if game.stage is Stage.SOLVED:
        return KnightPicture(None, tour_gif(Tour(game.board, game.path)))
    if game.stage is Stage.GIVEN_UP:
        advice = game.advice()
        return KnightPicture(advice, tour_gif(advice.tour))
    if not hinted:
        return KnightPicture(None, game_png(game.board, game.path, game.choices, None, game.flag))
    advice = game.advice()
    ringed = advice.explanation.squares if advice.explanation else ()
    return KnightPicture(advice, game_png(game.board, game.path, game.choices, advice.square, game.flag, ringed))
