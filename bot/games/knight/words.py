"""Sentences about the knight's game."""

from collections.abc import Sequence
from enum import Enum
from itertools import groupby

from bot import formatting
from bot.games.knight.request import PuzzleRequest
from bot.games.words import Wording
from bot.i18n import _, gettext_noop
from bot.tour.request import TourRequest
from bot.tour.words import closing, holes, orientation
from solvers.knight import Tour, levels
from solvers.knight.game import Advice, BackTo, Game, Move
from solvers.knight.hints import Why

_MOST_NAMED = 2  # with more, a hint would not fit three lines of a phone
_EXPLANATIONS = {
    Why.CUT_OFF: gettext_noop("The knight can no longer reach **{ringed}**, ringed in red."),
    Why.DEAD_END: gettext_noop("**{ringed}** has only one way in left, so the knight would be stuck there."),
    Why.TWO_DEAD_ENDS: gettext_noop("**{ringed}** each have one way in left, but only one can be last."),
    Why.EVERY_MOVE_FAILS: gettext_noop("Every move from here strands a square that is ringed in red."),
    Why.ONLY_MOVE: gettext_noop("**{square}** is the only move."),
    Why.NOW_OR_NEVER: gettext_noop(
        "Go to **{square}** now. After any other move, that square would have no way in and out."
    ),
    Why.FEWEST_EXITS: gettext_noop(
        "Try **{square}**, which has the fewest moves onward. Such squares are the hardest to come back for."
    ),
}


def title(game: Game) -> str:
    if game.level:
        return _("Knight puzzle · level {level} of {last}").format(level=game.level, last=levels.NUMBERS[-1])
    facts = {"board": holes.name(game.board), "start": game.board.name(game.path[0])}
    return _("Knight's game · {board} from {start}").format(**facts)


def request(game: Game) -> str:
    return str(PuzzleRequest(game.level) if game.level else TourRequest(game.board, game.path[0]))


def progress(game: Game) -> str:
    return _("The knight is on {square} and has visited {visited} of {area} squares.").format(**_placeholders(game))


def opening(game: Game) -> list[str]:
    puzzle = _("Visit every square exactly once, and end on the flag at **{flag}**.")
    task = puzzle.format(**_placeholders(game)) if game.level else _("Visit every square exactly once.")
    return [task, _("Move the knight with the buttons below.")]


def rules(game: Game) -> list[str]:
    return [
        *opening(game),
        _("A knight moves two squares one way and one square sideways."),
        _("There is exactly one way. The flag opens only when no other square is left.") if game.level else "",
        "\n" + _("Green circles are within reach, and numbers give the order. A red cross means that he is stuck."),
        holes.legend(game.board),
        orientation(game.board),
        "\n" + _("Look for squares with few ways in, such as corners, and visit them while you still can."),
    ]


def position(game: Game) -> list[str]:
    stuck = _("**Stuck** on {square}, after {visited} of {area} squares. Undo, or ask for a hint.")
    return [progress(game) if game.choices else stuck.format(**_placeholders(game))]


def hint(game: Game, advice: Advice) -> list[str]:
    found, back = advice.explanation, len(game.path) - advice.kept
    facts = {"square": game.board.name(advice.square), "moves": formatting.moves(back)}
    if found:
        ringed = found.squares
        facts["ringed"] = _(", ").join(map(game.board.name, ringed[:_MOST_NAMED])) + " …" * (len(ringed) > _MOST_NAMED)
        why = _(_EXPLANATIONS[found.why])
    elif back:
        why = _("No tour goes on from here.") if advice.certain else _("I can't tell if a tour goes on from here.")
    else:
        why = _("**{square}** still leads to a tour.")
    way_back = _("Go back {moves} to **{square}**, in the gold ring.") if back else ""
    return [f"💡 {why} {way_back}".strip().replace("。 ", "。").format(**facts)]


def levels_solved(solved: Sequence[int]) -> str | None:
    """Runs of levels are joined, as in 1–4, 25."""
    runs = [[level for _at, level in run] for _gap, run in groupby(enumerate(solved), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return _("Levels solved: {levels}").format(levels=listed) if solved else None


def alt_text(game: Game) -> str:
    flag = " " + _("The flag is on {flag}.").format(**_placeholders(game)) if game.level else ""
    return holes.alt_text(progress(game) + flag, game.board)


def ending(game: Game, advice: Advice | None, hints: int) -> list[str]:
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
    return [text, last, closing(tour.closed)]


def label(game: Game, move: Move) -> str:
    square = game.board.name(move.square)
    return _("Back to {square}").format(square=square) if isinstance(move, BackTo) else square


def _placeholders(game: Game) -> dict[str, object]:
    board, flag = game.board, "" if game.flag is None else game.board.name(game.flag)
    return {"square": board.name(game.path[-1]), "visited": len(game.path), "area": board.area, "flag": flag}


def _describe_move(game: Game, move: Move, undone: bool) -> str:
    if isinstance(move, BackTo):
        return _("{name} took back “{move}”.") if undone else _("{name} chose “{move}”.")
    return _("{name} took back {move}.") if undone else _("{name} rode to {move}.")


def _why_not(game: Game, fault: Enum) -> str:
    return _("The knight can't get there from {square}.").format(**_placeholders(game))


WORDING = Wording(title, request, progress, rules, label, _describe_move, _why_not)
