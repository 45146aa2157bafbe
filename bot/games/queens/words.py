"""Sentences about a game of queens."""

from enum import Enum

from bot import formatting
from bot.games.queens.request import NewGame
from bot.games.words import Wording
from bot.i18n import _, gettext_noop
from bot.queens.words import conflict_list, puzzle
from solvers.play import Stage
from solvers.queens.game import Check, Fault, Game, Hint, Lift, Move, Place

MOVES = {
    (Place, False): gettext_noop("{name} placed {move}."),
    (Place, True): gettext_noop("{name} took back {move}."),
    (Lift, False): gettext_noop("{name} lifted {move}."),
    (Lift, True): gettext_noop("{name} put {move} back."),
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


def rules(game: Game) -> str:
    if game.fixed:
        return _("The gold queens are fixed. Add the rest so that no two share a row, a column or a diagonal.")
    task = _("Place {size} queens so that no two share a row, a column or a diagonal.").format(size=game.size)
    return task if game.coach else task + "\n" + _("Nothing is given away until you press Check.")


def progress(game: Game) -> str:
    return _("**{placed} of {size}** queens placed.").format(placed=len(game.queens), size=game.size)


def status(game: Game, hint: Hint | None) -> list[str]:
    lines = [progress(game), *(conflict_list(game.size, game.conflicts) if game.coach else [])]
    if hint:
        lift = _("💡 No solution keeps all these queens. Lift **{square}**, under the arrow.")
        text = lift if hint.lift else _("💡 Try **{square}**, in the green ring.")
        lines.append(text.format(square=game.board.name(hint.square)))
    return lines


def legend(game: Game, shows_latest: bool) -> str:
    """How to play and what the marks mean. It is shown after every move, since someone may join at any time."""
    place = _("A square's button places a queen, or lifts her.")
    if game.size > 4:
        place = _("A number shows that row's buttons. A square's button places a queen, or lifts her.")
    marks = [_("× under attack"), _("green buttons are safe")] if game.coach else []
    if shows_latest:
        marks.append(_("yellow is the last move"))
    return "\n".join(filter(None, [place, " · ".join(marks)]))


def ending(game: Game, moves: int, hints: int) -> list[str]:
    if game.stage is Stage.SOLVED:
        return [
            _("**Solved** in {moves}, with {hints}!").format(
                moves=formatting.moves(moves), hints=formatting.hints(hints)
            )
        ]
    if game.stage is Stage.LOST:
        return [_("**Game over**, unless you press Undo."), *conflict_list(game.size, game.conflicts)]
    return [_("Given up. Here is one solution.")]


def _label(game: Game, move: Move) -> str:
    return _("Check") if isinstance(move, Check) else formatting.square_list(game.board, move.squares)


def _describe_move(game: Game, move: Move, undone: bool) -> str:
    return _(MOVES[type(move), undone])


def _why_not(game: Game, fault: Enum) -> str:
    return _(FAULTS[fault]).format(size=game.size, missing=game.size - len(game.queens))


WORDING = Wording(title, request, progress, _label, _describe_move, _why_not)
