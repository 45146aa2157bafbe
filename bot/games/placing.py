"""What plain and coloured queens share: the buttons of rows and squares, and the words for a queen's moves."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import Enum
from math import ceil
from typing import Any, TypeVar

from discord import ButtonStyle

from bot.chat.reply import Button, Row
from bot.formatting import queens_title, square_list
from bot.games.keypad import Keypad
from bot.games.kind import Kind
from bot.games.match import Match
from bot.games.queens.request import NewGame
from bot.games.scene import Scene
from bot.grammar.syntax import PLAY_QUEENS
from bot.i18n import _, gettext_noop
from bot.store.matches import Family
from solvers.board import Square
from solvers.colours import game as colours
from solvers.colours.puzzle import UnitKind
from solvers.play import Stage
from solvers.queens import game as queens
from solvers.queens.game import Fault, Lift, Place, Shift

Q = TypeVar("Q", bound=queens.Game | colours.Game)

MOST_UNFOLDED = 10  # the largest side with a button for every row and column. Those take four of Discord's five rows
_MOST_IN_ROW = 5  # Discord's limit for buttons

_FAULTS: dict[Enum, str] = {
    Fault.TAKEN: gettext_noop("A queen is there already."),
    Fault.VACANT: gettext_noop("There is no queen to lift there."),
    Fault.TOO_MANY: gettext_noop("The board takes only {size} queens. Lift one first."),
    Fault.TOO_FEW: gettext_noop("Place the other {missing} before you check."),
}


class PlacingQueens(Kind[Q]):
    family = Family.QUEENS

    @abstractmethod
    def request(self, game: Q) -> NewGame:
        """What one types to ask for a game like this."""

    def describe(self, game: Q, move: Any, name: str) -> str:
        if isinstance(move, Lift):
            return _("{name} lifted {move}.").format(name=name, move=square_list(game.board, move.squares))
        if isinstance(move, Shift) and len(move.origins) != len(move.squares):
            lifted, placed = square_list(game.board, move.origins), square_list(game.board, move.squares)
            return _("{name} lifted {lifted} and placed {placed}.").format(name=name, lifted=lifted, placed=placed)
        if isinstance(move, Shift):
            return _("{name} moved {move}.").format(name=name, move=self.label(game, move))
        return _("{name} placed {move}.").format(name=name, move=self.label(game, move))

    def label(self, game: Q, move: Any) -> str:
        squares = square_list(game.board, move.squares)
        if isinstance(move, Shift):
            return f"{square_list(game.board, move.origins)} → {squares}"
        if isinstance(move, Lift):
            return _("lifting {squares}").format(squares=squares)
        return squares

    def why_not(self, game: Q, fault: Enum) -> str:
        return _(_FAULTS[fault]).format(size=game.size, missing=game.size - len(game.placed))

    def next_games(self, game: Q) -> dict[str, str]:
        request = self.request(game)
        larger = replace(request, size=request.size + 1)
        next_games = {_("Play again"): f"/queens play {request}"}
        if game.stage is Stage.SOLVED and larger.size in PLAY_QUEENS.sides:
            label = _("Try {puzzle}").format(puzzle=queens_title(larger.size))
            next_games[label] = f"/queens play {larger}"
        return next_games


def count_placed(game: queens.Game | colours.Game) -> str:
    return _("**{placed} of {size}** queens placed.").format(placed=len(game.placed), size=game.size)


def how_to_type() -> str:
    return "\n" + _("You can also type moves: `/queens place b1 d2`, `lift b1` or `b1 to c1`.")


def last_square(match: Match[Any]) -> Square | None:
    """Where a queen was last placed or lifted, if that was the last change."""
    move = match.last_action
    return move.squares[-1] if isinstance(move, Place | Lift | Shift) else None


def next_rank(match: Match[Q]) -> int:
    """The first rank without a queen, looking upwards from the last square touched and wrapping round."""
    size = match.game.size
    start = (last_square(match) or 0) // size
    filled = {queen // size for queen in match.game.placed}
    for above in range(size):
        rank = (start + above) % size
        if rank not in filled:
            return rank
    return start


def rank_buttons(scene: Scene[Q], clashing: Collection[Square]) -> list[Button]:
    """Each shows the squares of its row. The row on show is blue, and one with a clash is red."""
    size = scene.match.game.size
    clashing_ranks = {queen // size for queen in clashing}

    def style(rank: int) -> ButtonStyle:
        if rank == scene.keypad.rank:
            return ButtonStyle.primary
        return ButtonStyle.danger if rank in clashing_ranks else ButtonStyle.secondary

    return [scene.show(str(rank + 1), Keypad(rank, scene.keypad.mode), style(rank)) for rank in range(size)]


def lay_out(scene: Scene[Q], ranks: list[Button], files: list[Button]) -> list[Row]:
    """A button for each row, and under them one for each column.

    On a board too large for all these buttons, either the rows or the columns are folded into one row of buttons.
    """
    keypad = scene.keypad
    if len(ranks) > MOST_UNFOLDED:
        # The folded buttons include the line that was chosen for a note, if there is one.
        noted = {line.kind: line.index for line in keypad.lines}
        if keypad.all_rows:
            files = [*_page(files, noted.get(UnitKind.FILE, 0)), scene.fold()]
        else:
            ranks = [*_page(ranks, noted.get(UnitKind.RANK, keypad.rank)), scene.fold()]
    return [*_even_rows(ranks), *_even_rows(files)]


def _page(buttons: list[Button], index: int) -> list[Button]:
    """Four buttons that include this one. They stay the same four for its neighbours, so that they seldom move."""
    count = _MOST_IN_ROW - 1  # the last place is for `…`
    first = min(index - index % count, len(buttons) - count)
    return buttons[first : first + count]


def _even_rows(buttons: Sequence[Button]) -> list[Row]:
    """As few rows as will hold the buttons, of about the same length: seven make rows of four and three."""
    row_count = ceil(len(buttons) / _MOST_IN_ROW)
    length = ceil(len(buttons) / row_count)
    return [buttons[first : first + length] for first in range(0, len(buttons), length)]
