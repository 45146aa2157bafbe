"""Sentences about a game of coloured queens."""

from enum import Enum

from bot import words
from bot.i18n import _, later
from bot.requests.queens_game import NewColours
from bot.words import colours, queens, queens_game
from bot.words.games import Wording
from solvers.colours.game import Clash, Cross, CrossFault, Erase, Game, Hint, Move
from solvers.colours.puzzle import UnitKind
from solvers.play import Stage
from solvers.queens.game import Lift, Place

_MOST_CLASHES = 6

_DEEDS = {
    **queens_game.DEEDS,
    (Cross, False): later("{name} crossed out {move}."),
    (Cross, True): later("{name} took back the cross on {move}."),
    (Erase, False): later("{name} erased the cross on {move}."),
    (Erase, True): later("{name} put the cross on {move} back."),
}
_FAULTS: dict[Enum, str] = {
    **queens_game.FAULTS,
    CrossFault.CROSSED: later("That square is crossed out already."),
    CrossFault.UNCROSSED: later("That cross has been erased already."),
}
_CLASHES = {
    UnitKind.RANK: later("{earlier} and {later} share a row"),
    UnitKind.FILE: later("{earlier} and {later} share a column"),
    UnitKind.COLOUR: later("{earlier} and {later} share a colour"),
    None: later("{earlier} and {later} touch"),
}
# For a hint that has no deduction.
_ADVICE = {
    Lift: later("The queen on **{square}**, in the white frame, is not in the answer. Lift her."),
    Erase: later("The cross on **{square}**, in the white frame, is a mistake. Erase it."),
    Place: later("Try **{square}**, in the ring."),
}


def title(game: Game) -> str:
    return _("{puzzle} · Colours").format(puzzle=queens.puzzle(game.size))


def request(game: Game) -> str:
    return str(NewColours(game.size))


def rules(game: Game) -> str:
    return _(
        "Put **one queen in each row, column and colour**, with **no two touching**, even at a corner. "
        "They may share a long diagonal. No guess is needed."
    )


def progress(game: Game) -> str:
    return _("**{placed} of {size}** queens placed.").format(placed=len(game.placed), size=game.size)


def standing(game: Game, hint: Hint | None) -> list[str]:
    troubles = [_clash(game, clash) for clash in game.clashes[::-1][:_MOST_CLASHES]]
    if not troubles and (unit := game.starved):
        troubles = [colours.sentence(_("{units} has no free square left").format(units=colours.unit_names([unit])))]
    return [progress(game), *(f"⚠️ {trouble}" for trouble in troubles), *(_hint(game, hint) if hint else [])]


def key(game: Game) -> str:
    """How to play and what the marks mean. It stays, since anyone may come in at any move."""
    lines = [
        "" if game == game.opening() else _("One queen in each row, column and colour, and none touching."),
        _("Pick a row, then a square. × is ruled out and green is free. Mark switches to crossing out by hand."),
    ]
    return "\n".join(filter(None, lines))


def ending(game: Game, moves: int, hints: int) -> str:
    if game.stage is Stage.SOLVED:
        return _("**Solved** in {moves}, with {hints}!").format(moves=words.moves(moves), hints=words.hints(hints))
    return _("Given up. Here is the answer.")


def _hint(game: Game, hint: Hint) -> list[str]:
    if step := hint.step:
        marks = _("The ring marks that square.")
        if step.out:
            marks = (
                _("Dots: where those queens can stand.")
                if len(step.units) > 1
                else _("Dots: where its queen can stand.")
            )
            marks += " " + _("White crosses: now out.")
        return [f"💡 {colours.reason(game.puzzle, step)}", f"*{marks}*"]
    assert hint.move, "a hint has a move or a step"
    return ["💡 " + _(_ADVICE[type(hint.move)]).format(square=_label(game, hint.move))]


def _clash(game: Game, clash: Clash) -> str:
    return _(_CLASHES[clash.shared]).format(earlier=game.board.name(clash.earlier), later=game.board.name(clash.later))


def _label(game: Game, move: Move) -> str:
    return words.square_list(game.board, move.squares)


def _deed(game: Game, move: Move, undone: bool) -> str:
    return _(_DEEDS[type(move), undone])


def _why_not(game: Game, fault: Enum) -> str:
    return _(_FAULTS[fault]).format(size=game.size)


WORDING = Wording(title, request, progress, _label, _deed, _why_not)
