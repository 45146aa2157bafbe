"""Sentences about a game of queens."""

from enum import Enum

from bot import formatting
from bot.games.queens.request import NewGame
from bot.games.words import Wording, solved
from bot.i18n import _, gettext_noop
from bot.queens.words import conflict_list, puzzle
from solvers.board import Board
from solvers.play import Stage
from solvers.queens.game import Check, Fault, Game, Hint, Lift, Move, Place, Shift

MOVES = {
    (Place, False): gettext_noop("{name} placed {move}."),
    (Place, True): gettext_noop("{name} took back {move}."),
    (Lift, False): gettext_noop("{name} lifted {move}."),
    (Lift, True): gettext_noop("{name} put {move} back."),
    (Shift, False): gettext_noop("{name} moved {move}."),
    (Shift, True): gettext_noop("{name} took back {move}."),
    (Check, False): gettext_noop("{name} checked the board."),
    (Check, True): gettext_noop("{name} took back the check."),
}
FAULTS: dict[Enum, str] = {
    Fault.TAKEN: gettext_noop("A queen is there already."),
    Fault.VACANT: gettext_noop("That queen has been lifted already."),
    Fault.FIXED: gettext_noop("A gold queen stays where she is."),
    Fault.TOO_MANY: gettext_noop("The board takes only {size} queens. Lift one first."),
    Fault.TOO_FEW: gettext_noop("Place the other {missing} before you check."),
}


def title(game: Game) -> str:
    mode = _("Coach") if game.coach else _("Classic")
    return f"{puzzle(game.size)} · {mode}"


def request(game: Game) -> str:
    return str(NewGame(game.size, "coach" if game.coach else "classic"))


def opening(game: Game) -> list[str]:
    """The rule and how to play, in the three lines that a phone has room for."""
    task = _("Place {size} queens so that no two share a row, a column or a diagonal.").format(size=game.size)
    if game.fixed:
        task = _("The gold queens are fixed. No two queens may share a row, a column or a diagonal.")
    return [
        task,
        _("Tap a row's button, then a square's.") if game.size > 4 else _("Place them with the buttons below."),
    ]


def rules(game: Game) -> list[str]:
    coach = _(
        "× marks a square under attack, and a red line joins two queens that attack each other. "
        "Safe squares have green buttons. The square of the last move is yellow."
    )
    classic = _("Nothing is given away until you have placed them all and press **Check**.")
    return [
        *opening(game),
        _("Tap a queen's square to lift her."),
        "\n" + (coach if game.coach else classic),
        *together(),
    ]


def together() -> list[str]:
    return [
        "\n" + _("When several people play, each has their own row, and a letter acts in the row of whoever taps it."),
        _("You can also type squares: `/queens place b1 d2`."),
    ]


def position(game: Game) -> list[str]:
    """The latest conflict comes first, since there may be room for only one."""
    return [*(conflict_list(game.size, game.conflicts)[::-1] if game.coach else []), progress(game)]


def hint(game: Game, advice: Hint) -> str:
    lift = _("💡 No solution keeps all these queens. Lift **{square}**, under the arrow.")
    text = lift if advice.lift else _("💡 Try **{square}**, in the green ring.")
    return text.format(square=game.board.name(advice.square))


def progress(game: Game) -> str:
    return _("**{placed} of {size}** queens placed.").format(placed=len(game.queens), size=game.size)


def ending(game: Game, moves: int, hints: int) -> list[str]:
    if game.stage is Stage.SOLVED:
        return [solved(moves, hints)]
    if game.stage is Stage.LOST:
        return [_("**Game over**, unless you press Undo."), *conflict_list(game.size, game.conflicts)]
    return [_("Given up. Here is one solution.")]


def queens_label(board: Board, move: Place | Lift | Shift) -> str:
    squares = formatting.square_list(board, move.squares)
    return f"{formatting.square_list(board, move.origins)} → {squares}" if isinstance(move, Shift) else squares


def _label(game: Game, move: Move) -> str:
    return _("Check") if isinstance(move, Check) else queens_label(game.board, move)


def _describe_move(game: Game, move: Move, undone: bool) -> str:
    return _(MOVES[type(move), undone])


def _why_not(game: Game, fault: Enum) -> str:
    return _(FAULTS[fault]).format(size=game.size, missing=game.size - len(game.queens))


WORDING = Wording(title, request, progress, rules, _label, _describe_move, _why_not)
