"""Sentences about a game of coloured queens, and about the deductions behind its hints."""

from collections.abc import Sequence

from bot.formatting import queens_title, square_list
from bot.i18n import _, gettext_noop
from bot.reading.symbols import SWATCHES
from render.palette import region_indexes
from solvers.board import Square, file_name
from solvers.colours.deduction import Step
from solvers.colours.game import Clash, Erase, Game, Hint, Note
from solvers.colours.puzzle import Puzzle, Unit, UnitKind
from solvers.queens.game import Lift, Place

_MOST_CLASHES = 6

_CLASHES = {
    UnitKind.RANK: gettext_noop("{earlier} and {later} share a row"),
    UnitKind.FILE: gettext_noop("{earlier} and {later} share a column"),
    UnitKind.COLOUR: gettext_noop("{earlier} and {later} share a colour"),
    None: gettext_noop("{earlier} and {later} touch"),
}
# For a hint that has no deduction.
_ADVICE = {
    Lift: gettext_noop("The queen on **{square}**, in the white frame, is not in the answer. Lift her."),
    Erase: gettext_noop("The cross on **{square}**, in the white frame, is a mistake. Erase it."),
    Place: gettext_noop("My rules can't place another queen, so I looked one up: **{square}**, in the ring."),
}

# In the order of render.palette.REGIONS.
_COLOURS = (
    gettext_noop("blue"),
    gettext_noop("yellow"),
    gettext_noop("red"),
    gettext_noop("green"),
    gettext_noop("purple"),
    gettext_noop("grey"),
    gettext_noop("orange"),
    gettext_noop("pink"),
    gettext_noop("cyan"),
    gettext_noop("brown"),
    gettext_noop("dark grey"),
)
_ONE_LINE = {UnitKind.RANK: gettext_noop("row {name}"), UnitKind.FILE: gettext_noop("column {name}")}
_SEVERAL_LINES = {UnitKind.RANK: gettext_noop("rows {name}"), UnitKind.FILE: gettext_noop("columns {name}")}


def title(game: Game) -> str:
    return _("{puzzle} · Colours").format(puzzle=queens_title(game.size))


def split_key(puzzle: Puzzle) -> str:
    """Explains the letters in the picture, if a colour of this board is in several pieces."""
    return _("Pieces with the same letter are one colour, and share one queen.") if puzzle.split_colours else ""


def note(puzzle: Puzzle, made: Note) -> str:
    return f"{_unit_names(puzzle, made.lines)} = {_unit_names(puzzle, made.colours)}"


def note_prompt(puzzle: Puzzle, lines: Sequence[Unit]) -> list[str]:
    """What to tap next, once these lines have been chosen."""
    if not lines:
        return [_("📝 **Tap a row or column**, then the colour of its queen. I cross out the rest.")]
    names = _unit_names(puzzle, lines)
    if len(lines) > 1:
        return [_("📝 Which {count} colours are the queens of {lines}?").format(count=len(lines), lines=names)]
    question = _("📝 Which colour is the queen of {lines}?").format(lines=names)
    if lines[0].kind is UnitKind.RANK:
        return [question, _("Two colours? Tap another row.")]
    return [question, _("Two colours? Tap another column.")]


def troubles(game: Game) -> list[str]:
    """The latest clash comes first, since there may be room for only one."""
    if game.clashes:
        latest = game.clashes[-_MOST_CLASHES:]
        return [f"⚠️ {_clash(game, clash)}" for clash in reversed(latest)]
    unit = game.unit_without_room
    if not unit:
        return []
    text = _("{units} has no free square left").format(units=_unit_names(game.puzzle, [unit]))
    return [f"⚠️ {_capitalised(text)}"]


def line_name(line: Unit) -> str:
    """A row's number, or a column's letter."""
    return str(line.index + 1) if line.kind is UnitKind.RANK else file_name(line.index)


def colour_name(puzzle: Puzzle, colour: int) -> str:
    return _(_COLOURS[region_indexes(puzzle.alphabet)[colour]])


def swatch(puzzle: Puzzle, colour: int) -> str:
    return SWATCHES[region_indexes(puzzle.alphabet)[colour]]


def alt_text(puzzle: Puzzle, queens: Sequence[Square] = (), free: Sequence[Square] = ()) -> str:
    """Describe the board fully enough that someone who cannot see the picture can play."""
    size = puzzle.size
    legend = ", ".join(f"{letter} {colour_name(puzzle, colour)}" for colour, letter in enumerate(puzzle.alphabet))
    rows_from_top = [" ".join(letters) for letters in str(puzzle).split()]
    rows = "; ".join(f"{size - down}: {row}" for down, row in enumerate(rows_from_top))
    text = _("The {size}×{size} board in colours: {legend}. Its rows, each from column a: {rows}.")
    parts = [text.format(size=size, legend=legend, rows=rows)]
    if queens:
        parts.append(_("Queens: {squares}.").format(squares=square_list(puzzle.board, queens)))
    if 0 < len(free) < size * size:
        parts.append(_("Free squares: {squares}.").format(squares=square_list(puzzle.board, free)))
    return " ".join(parts)


def hint(game: Game, advice: Hint) -> list[str]:
    if advice.wrong_note:
        text = _("💡 The note {note} was wrong, so I took it back.")
        return [text.format(note=note(game.puzzle, advice.wrong_note))]
    if advice.step:
        return [f"💡 {reason(game.puzzle, advice.step)}", _key_to_dots(advice.step)]
    assert advice.move, "a hint has a move or a step"
    (square,) = advice.move.squares
    return ["💡 " + _(_ADVICE[type(advice.move)]).format(square=game.board.name(square))]


def reason(puzzle: Puzzle, step: Step) -> str:
    """Explains one deduction."""
    units = _unit_names(puzzle, step.units)
    if step.queen is not None:
        text = _("{units} has only one free square, so its queen goes on **{square}**.")
        return _capitalised(text.format(units=units, square=puzzle.board.name(step.queen)))
    if step.within:
        return _capitalised(_confined(step).format(units=units, within=_unit_names(puzzle, step.within)))
    if len(step.out) > 1:
        text = _("A queen on any of the white crosses would leave {units} no free square, so they are out.")
    else:
        text = _("A queen on **{squares}** would leave {units} no free square, so that square is out.")
    return text.format(squares=square_list(puzzle.board, step.out), units=units)


def _confined(step: Step) -> str:
    """The sentence for colours that fit only in certain lines, or for lines that have only certain colours left."""
    are_several = len(step.units) > 1
    if step.units[0].kind is UnitKind.COLOUR:
        if are_several:
            return _("{units} fit only in {within}, so other colours there are out.")
        return _("{units} fits only in {within}, so the rest of {within} is out.")
    if are_several:
        return _("{units} have only {within} left, so those colours are out elsewhere.")
    return _("Every free square of {units} is {within}, so the rest of {within} is out.")


def _key_to_dots(step: Step) -> str:
    """The picture has dots only where a deduction rules squares out."""
    if not step.out:
        return ""
    if len(step.units) > 1:
        text = _("Dots: where the hint's queens can stand.")
    else:
        text = _("Dots: where the hint's queen can stand.")
    return f"*{text}*"


def _clash(game: Game, clash: Clash) -> str:
    return _(_CLASHES[clash.shared]).format(earlier=game.board.name(clash.earlier), later=game.board.name(clash.later))


def _unit_names(puzzle: Puzzle, units: Sequence[Unit]) -> str:
    """Name units of one kind in bold, such as `blue and red` or `rows 1, 2 and 5`."""
    kind = units[0].kind
    if kind is UnitKind.COLOUR:
        return _series([f"**{colour_name(puzzle, unit.index)}**" for unit in units])
    text = _(_SEVERAL_LINES[kind] if len(units) > 1 else _ONE_LINE[kind])
    names = _series([line_name(unit) for unit in units])
    return f"**{text.format(name=names)}**"


def _capitalised(text: str) -> str:
    """Capitalise the first letter, skipping any asterisks that make it bold."""
    first = len(text) - len(text.lstrip("*"))
    return text[:first] + text[first].upper() + text[first + 1 :]


def _series(names: Sequence[str]) -> str:
    *others, last = names
    return _("{0} and {1}").format(_(", ").join(others), last) if others else last
