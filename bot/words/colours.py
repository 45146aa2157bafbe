"""The names of a puzzle's colours, rows and columns, and its deductions as sentences."""

from collections.abc import Sequence

from bot import words
from bot.i18n import _, later
from solvers.board import Square, file_name
from solvers.colours.deduction import Step
from solvers.colours.puzzle import Puzzle, Unit, UnitKind

# In the order of render.palette.REGIONS.
_COLOURS = (
    *(later("blue"), later("yellow"), later("red"), later("green"), later("purple")),
    *(later("grey"), later("orange"), later("pink"), later("cyan"), later("brown")),
)
_LINES = {
    UnitKind.RANK: (later("row {name}"), later("rows {name}")),
    UnitKind.FILE: (later("column {name}"), later("columns {name}")),
}
# Why squares are out, by whether the units that are confined are colours, and whether they are several.
_CONFINED = {
    (True, False): later("{units} fits only in {within}, so the rest of {within} is out."),
    (True, True): later(
        "{units} fit only in {within}. Their {count} queens fill those, so other colours there are out."
    ),
    (False, False): later("Every free square of {units} is {within}, so the rest of {within} is out."),
    (False, True): later(
        "{units} have only {within} left. So the queens of those colours stand there, and their other squares are out."
    ),
}


def colour_name(colour: int) -> str:
    return _(_COLOURS[colour])


def unit_names(units: Sequence[Unit]) -> str:
    """Of one kind, in bold: `blue and red`, or `rows 1, 2 and 5`."""
    kind, indexes = units[0].kind, [unit.index for unit in units]
    if kind is UnitKind.COLOUR:
        return _series([f"**{colour_name(index)}**" for index in indexes])
    names = [str(index + 1) if kind is UnitKind.RANK else file_name(index) for index in indexes]
    one, several = _LINES[kind]
    return f"**{_(several if len(units) > 1 else one).format(name=_series(names))}**"


def reason(puzzle: Puzzle, step: Step) -> str:
    if step.queen is not None:
        text = _("{units} has only one free square, so its queen goes on **{square}**.")
        return sentence(text.format(units=unit_names(step.units), square=puzzle.board.name(step.queen)))
    if step.within:
        text = _(_CONFINED[step.units[0].kind is UnitKind.COLOUR, len(step.units) > 1])
        return sentence(
            text.format(units=unit_names(step.units), within=unit_names(step.within), count=len(step.units))
        )
    text = _("A queen on **{squares}** would leave {units} no free square, so that square is out.")
    if len(step.out) > 1:
        text = _("A queen on any of **{squares}** would leave {units} no free square, so they are out.")
    return text.format(squares=words.square_list(puzzle.board, step.out), units=unit_names(step.units))


def sentence(text: str) -> str:
    """With a capital, though it may begin in bold."""
    first = len(text) - len(text.lstrip("*"))
    return text[:first] + text[first].upper() + text[first + 1 :]


def alt_text(puzzle: Puzzle, queens: Sequence[Square] = (), free: Sequence[Square] = ()) -> str:
    """Enough to play from."""
    size, board = puzzle.size, puzzle.board
    legend = ", ".join(f"{letter} {colour_name(colour)}" for colour, letter in enumerate(puzzle.alphabet))
    ranks = "; ".join(f"{size - down}: {' '.join(word)}" for down, word in enumerate(str(puzzle).split()))
    text = _("A {size}×{size} board in colours: {legend}. Its rows, each from column a: {rows}.")
    parts = [text.format(size=size, legend=legend, rows=ranks)]
    if queens:
        parts.append(_("Queens: {squares}.").format(squares=words.square_list(board, queens)))
    if 0 < len(free) < size * size:
        parts.append(_("Free squares: {squares}.").format(squares=words.square_list(board, free)))
    return " ".join(parts)


def _series(names: Sequence[str]) -> str:
    """A rule speaks of three units at most."""
    return ("{0}", _("{0} and {1}"), _("{0}, {1} and {2}"))[len(names) - 1].format(*names)
