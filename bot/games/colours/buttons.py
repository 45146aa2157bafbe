"""The buttons of coloured queens in each mode: placing queens, marking squares, and making a note."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.reply import Button, Row
from bot.games import placing
from bot.games.colours.words import line_name, swatch
from bot.games.keypad import Mode
from bot.games.match import Order
from bot.games.scene import Scene
from bot.i18n import _
from solvers.board import Square
from solvers.colours.game import Cross, Erase, Game, Hint, Note, Put
from solvers.colours.puzzle import Unit, UnitKind
from solvers.queens.game import Lift


def rows(scene: Scene[Game], hint: Hint | None) -> list[Row]:
    """A phone has room for only four buttons in the last row, so they depend on the mode."""
    if scene.keypad.mode is Mode.NOTE:
        ranks = _note_buttons(scene, UnitKind.RANK)
        files = _note_buttons(scene, UnitKind.FILE)
        last_row = scene.last_row(scene.switch(_("Mark"), Mode.MARK), scene.switch(_("Cancel"), Mode.PLAY))
        return [*placing.lay_out(scene, ranks, files), last_row]

    clashing: set[Square] = set()
    for clash in scene.match.game.clashes:
        clashing |= {clash.earlier, clash.later}
    hinted = hint.move.squares[0] if hint and hint.move else None
    ranks = placing.rank_buttons(scene, clashing)
    squares = _square_buttons(scene, clashing, hinted)
    if scene.keypad.mode is Mode.MARK:
        switch = scene.switch(_("Done"), Mode.PLAY, ButtonStyle.primary)
    else:
        switch = scene.switch(_("Note"), Mode.NOTE)
    return [*placing.lay_out(scene, ranks, squares), scene.last_row(scene.order(Order.HINT), switch)]


def _square_buttons(scene: Scene[Game], clashing: set[Square], hinted: Square | None) -> list[Button]:
    """Their colours give away nothing that the picture does not show. Green means that a queen may go there."""
    game = scene.match.game
    free = game.free
    is_marking = scene.keypad.mode is Mode.MARK

    def button(square: Square) -> Button:
        name = game.board.name(square)
        is_hinted = square == hinted
        if square in game.placed:
            style = ButtonStyle.danger if square in clashing else ButtonStyle.primary
            return replace(scene.move(name, Lift((square,)), style, is_hinted), enabled=not is_marking)
        if not is_marking:
            style = ButtonStyle.success if square in free else ButtonStyle.secondary
            return scene.move(name, Put((square,)), style, is_hinted)
        if square in free:
            return scene.move(name, Cross((square,)), ButtonStyle.secondary)
        erase = scene.move(f"×{name}", Erase((square,)), ButtonStyle.secondary, is_hinted)
        return replace(erase, enabled=square in game.crossed)  # a queen's own crosses cannot be erased

    return [button(square) for square in game.puzzle.squares(Unit(UnitKind.RANK, scene.keypad.rank))]


def _note_buttons(scene: Scene[Game], kind: UnitKind) -> list[Button]:
    """Once a row is chosen, the colours take the place of the columns, and the other way round."""
    chosen = scene.keypad.lines
    indexes = range(scene.match.game.size)
    if chosen and chosen[0].kind is not kind:
        return [_colour_button(scene, Unit(UnitKind.COLOUR, index)) for index in indexes]
    return [_line_button(scene, Unit(kind, index)) for index in indexes]


def _line_button(scene: Scene[Game], line: Unit) -> Button:
    keypad = scene.keypad
    lines = _toggled(keypad.lines, line)
    # An 11×11 unfolds the buttons that are likely to be needed next. Those are the colours, which stand in place of the
    # other kind of line. If this tap takes back the only line, they are the lines of its own kind.
    all_rows = line.kind is UnitKind.FILE if lines else line.kind is UnitKind.RANK
    following = replace(keypad, lines=lines, colours=(), all_rows=all_rows)
    return scene.show(line_name(line), following, _lit_if(line in keypad.lines))


def _colour_button(scene: Scene[Game], colour: Unit) -> Button:
    """The note is made as soon as it has as many colours as lines."""
    keypad = scene.keypad
    puzzle = scene.match.game.puzzle
    colours = _toggled(keypad.colours, colour)
    label = swatch(puzzle, colour.index)
    style = _lit_if(colour in keypad.colours)
    if len(colours) < len(keypad.lines):
        button = scene.show(label, replace(keypad, colours=colours), style)
    else:
        button = scene.move(label, Note(keypad.lines, colours), style)
    region = set(puzzle.squares(colour))
    meets_a_line = any(region.intersection(puzzle.squares(line)) for line in keypad.lines)
    return replace(button, enabled=meets_a_line)


def _toggled(units: tuple[Unit, ...], unit: Unit) -> tuple[Unit, ...]:
    """A second tap on a button takes its choice back."""
    if unit in units:
        return tuple(each for each in units if each != unit)
    return tuple(sorted([*units, unit], key=lambda each: each.index))


def _lit_if(is_chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if is_chosen else ButtonStyle.secondary
