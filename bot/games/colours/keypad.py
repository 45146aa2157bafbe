"""What the buttons of rows and columns do in coloured queens, in each mode.

A note takes three taps: Note, a row or a column, and a colour. Once a row is chosen, the columns' buttons stand for the
colours, and the other way round. So the buttons keep their ids, and other players can go on placing queens meanwhile.
"""

from dataclasses import replace

from bot.games.match import Match
from bot.games.queens.keypad import last_square, next_rank
from bot.games.seats import Keypad, Mode, PickColumn, PickRow, ShowAll, SwitchMode, Tap
from solvers.colours.game import Cross, Erase, Game, Move, Note
from solvers.colours.puzzle import Unit, UnitKind


def tap(game: Game, keypad: Keypad, tapped: Tap) -> tuple[Keypad, Move | None]:
    match tapped:
        case SwitchMode(mode):  # with several players there is only Note, so it also leads out of any mode
            leaves = keypad.mode is mode or (mode is Mode.NOTE and keypad.mode is Mode.MARK)
            mode = Mode.PLACE if leaves else mode
            return Keypad(keypad.rank, mode, all_rows=mode is Mode.NOTE), None
        case ShowAll(rows):
            return replace(keypad, all_rows=rows), None
        case PickRow(rank, None) if keypad.mode is Mode.NOTE:
            return _add_to_note(keypad, Unit(UnitKind.RANK, rank))
        case PickColumn(file) if keypad.mode is Mode.NOTE:
            return _add_to_note(keypad, Unit(UnitKind.FILE, file))
        case PickRow(rank, mode):
            return Keypad(rank, mode or keypad.mode), None
        case PickColumn(file):
            square = game.board.square(file, keypad.rank)
            return keypad, game.mark(square) if keypad.mode is Mode.MARK else game.choose(square)


def follow(match: Match[Game], keypad: Keypad) -> Keypad:
    """After a hint, the keypad is ready to do what it says. After a queen, it goes to the next empty row."""
    game, move = match.game, match.last and match.last.action
    if match.hinted and not match.over and (advised := game.hint().move):
        return Keypad(advised.squares[0] // game.size, Mode.MARK if isinstance(advised, Erase) else Mode.PLACE)
    mode = Mode.MARK if keypad.mode is Mode.MARK else Mode.PLACE
    if isinstance(move, Cross | Erase):
        return Keypad(move.squares[-1] // game.size, mode)
    if isinstance(move, Note):
        return Keypad(move.lines[0].index if move.lines[0].kind is UnitKind.RANK else keypad.rank, mode)
    return Keypad(next_rank(game.size, game.placed, last_square(match)), mode)


def _add_to_note(keypad: Keypad, line: Unit) -> tuple[Keypad, Move | None]:
    """The note is made as soon as it has as many colours as lines. A second tap on a button takes its choice back."""
    if not keypad.lines or line.kind is keypad.lines[0].kind:
        lines = _toggled(keypad.lines, line)
        # The next tap is most likely a colour, or another line if this one was taken back and none is left.
        return replace(keypad, lines=lines, colours=(), all_rows=(line.kind is UnitKind.FILE) == bool(lines)), None
    colours = _toggled(keypad.colours, Unit(UnitKind.COLOUR, line.index))
    if len(colours) < len(keypad.lines):
        return replace(keypad, colours=colours), None
    return Keypad(keypad.rank), Note(keypad.lines, colours)


def _toggled(units: tuple[Unit, ...], unit: Unit) -> tuple[Unit, ...]:
    return tuple(sorted({*units} ^ {unit}, key=lambda each: each.index))
