"""Sentences about the knight's game."""

from enum import Enum

from bot import formatting
from bot.games.knight.request import PuzzleRequest
from bot.games.words import Wording
from bot.i18n import _
from bot.tour.request import TourRequest
from bot.tour.words import closing, holes, orientation
from solvers.knight import Tour, levels
from solvers.knight.game import Advice, BackTo, Game, Move


def title(game: Game) -> str:
    if game.level:
        return _("Knight puzzle · level {level} of {last}").format(level=game.level, last=levels.NUMBERS[-1])
    facts = {"board": holes.name(game.board), "start": game.board.name(game.path[0])}
    return _("Knight's game · {board} from {start}").format(**facts)


def request(game: Game) -> str:
    return str(PuzzleRequest(game.level) if game.level else TourRequest(game.board, game.path[0]))


def progress(game: Game) -> str:
    return _("The knight is on {square} and has visited {visited} of {area} squares.").format(**_placeholders(game))


def status(game: Game, advice: Advice | None) -> list[str]:
    stuck = _("**Stuck** on {square}, after {visited} of {area} squares. Undo, or ask for a hint.")
    lines = [progress(game) if game.choices else stuck.format(**_placeholders(game))]
    if len(game.path) == 1:
        puzzle = _("Visit every square exactly once, and end on the flag at **{flag}**. There is exactly one way.")
        task = puzzle.format(**_placeholders(game)) if game.level else _("Visit every square exactly once.")
        lines = [task, *lines, orientation(game.board)]
    return [*lines, _hint(game, advice)] if advice else lines


def legend(game: Game) -> str:
    marks = _("The red cross means that the knight can go no further.")
    if game.choices:
        marks = _("A square's button rides there. Green circles are within reach, and numbers give the order.")
    flag = _("The flag opens only when no other square is left.") if game.level else ""
    return " ".join(filter(None, [marks, flag, holes.legend(game.board)]))


def alt_text(game: Game) -> str:
    flag = " " + _("The flag is on {flag}.").format(**_placeholders(game)) if game.level else ""
    return holes.alt_text(progress(game) + flag, game.board)


def ending(game: Game, advice: Advice | None, hints: int) -> str:
    """The closing lines. `advice` is None if the game was solved, and holds a tour if it was given up."""
    if advice and advice.kept == 1:
        text = _("Given up. Here is a tour.")
    elif advice:
        kept = game.board.name(game.path[advice.kept - 1])
        text = _("Given up. Here is a tour that keeps your route as far as {square}.").format(square=kept)
    else:
        text = _("**Solved!** All {area} squares, with {hints}.").format(
            area=game.board.area, hints=formatting.hints(hints)
        )
    tour = advice.tour if advice else Tour(game.board, game.path)
    last = _("That was the last level. Well ridden!") if game.level == levels.NUMBERS[-1] and not advice else ""
    return "\n".join(filter(None, [text, last, closing(tour.closed), holes.legend(game.board)]))


def label(game: Game, move: Move) -> str:
    square = game.board.name(move.square)
    return _("Back to {square}").format(square=square) if isinstance(move, BackTo) else square


def _placeholders(game: Game) -> dict[str, object]:
    board, flag = game.board, "" if game.flag is None else game.board.name(game.flag)
    return {"square": board.name(game.path[-1]), "visited": len(game.path), "area": board.area, "flag": flag}


def _hint(game: Game, advice: Advice) -> str:
    square, back = game.board.name(advice.square), len(game.path) - advice.kept
    if not back:
        return _("💡 **{square}** still leads to a tour.").format(square=square)
    text = _("💡 No tour goes on from here. Take back {moves}, to **{square}**, in the gold ring.")
    if not advice.certain:
        text = _(
            "💡 I can't tell if a tour goes on from here. One does from **{square}**, in the gold ring, {moves} ago."
        )
    return text.format(moves=formatting.moves(back), square=square)


def _describe_move(game: Game, move: Move, undone: bool) -> str:
    if isinstance(move, BackTo):
        return _("{name} took back “{move}”.") if undone else _("{name} chose “{move}”.")
    return _("{name} took back {move}.") if undone else _("{name} rode to {move}.")


def _why_not(game: Game, fault: Enum) -> str:
    return _("The knight can't get there from {square}.").format(**_placeholders(game))


WORDING = Wording(title, request, progress, label, _describe_move, _why_not)
