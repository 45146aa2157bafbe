"""What a game needs in order to build its message: the match, and the buttons that all games share."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Generic, Literal

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import UnreadableControl
from bot.chat.reply import Button, Reply, Row
from bot.formatting import person
from bot.games import words
from bot.games.match import Action, CommonAction, G, Match, PlayResult, ShowPage, name_action, parse_action
from bot.games.play import ActionRequest
from bot.games.words import Wording
from bot.i18n import _
from solvers.board import Board, Square

Version = int | Literal["any"]  # the version of the match that a button is for

_ROW = 5  # Discord allows five buttons in a row


@dataclass(frozen=True)
class Scene(Generic[G]):
    played: PlayResult[G]
    control_id: Callable[[Version, str], str]

    @property
    def match(self) -> Match[G]:
        return self.played.match

    @property
    def page(self) -> int | None:
        """The page of controls that was asked for, if one was."""
        event = self.played.event
        return event.page if isinstance(event, ShowPage) else None

    def id(self, action: Action) -> str:
        """The id for a button that works only while the match is in the position that the message shows."""
        return self.control_id(self.match.version, name_action(self.match.game, action))

    def stable_id(self, action: Action) -> str:
        """The id for a button that works in any position. A redraw does not change it, so quick clicks all count."""
        return self.control_id("any", name_action(self.match.game, action))

    def undo(self) -> Button:
        return Button(_("Undo"), self.id(CommonAction.UNDO), enabled=self.match.depth > 0)

    def hint(self, *, stable: bool = True) -> Button:
        """Pass `stable=False` if a hint can change the position, or else a double click would cost two hints."""
        return Button(_("Hint"), self.stable_id(CommonAction.HINT) if stable else self.id(CommonAction.HINT))

    def restart(self) -> Button:
        game = self.match.game
        return Button(_("Restart"), self.id(CommonAction.RESTART), enabled=game != game.opening())

    def give_up(self) -> Button:
        return Button(_("Give up"), self.id(CommonAction.GIVE_UP))


@dataclass(frozen=True)
class Display(Generic[G]):
    """How one kind of game looks on Discord."""

    wording: Wording[G]
    # Draws the board, with its buttons if the game is not over. The button passed in is placed last.
    draw: Callable[[Call, Scene[G], Button], Awaitable[Reply]]


def read_button(match_id: int | None, action: str, is_current: Callable[[Match[G]], bool]) -> ActionRequest[G]:
    def choose(game: G) -> Action:
        try:
            return parse_action(game, action)
        except ValueError:
            raise UnreadableControl from None

    return ActionRequest(match_id, choose, is_current)


def at_version(version: Version) -> Callable[[Match[G]], bool]:
    return lambda match: version in ("any", match.version)


def square_rows(
    board: Board,
    button: Callable[[Square], Button],
    rank_id: Callable[[int], str],
    chosen: int,
    troubled: Iterable[Square],
) -> list[Row]:
    """Lay out buttons for the squares of a board up to 10×10, in at most four rows.

    On 4×4 every square has a button. A larger board has one for each rank, and under those the chosen rank's squares.
    """
    ranks = range(board.ranks)

    def squares_of(rank: int) -> list[Button]:
        return [button(board.square(file, rank)) for file in range(board.files)]

    if board.ranks < _ROW:
        return [squares_of(rank) for rank in reversed(ranks)]

    styles = {square // board.files: ButtonStyle.danger for square in troubled} | {chosen: ButtonStyle.primary}
    rank_buttons = [Button(str(rank + 1), rank_id(rank), styles.get(rank, ButtonStyle.secondary)) for rank in ranks]
    return [*_even_rows(rank_buttons), *_even_rows(squares_of(chosen))]


def next_rank(size: int, queens: Iterable[Square], touched: Square | None) -> int:
    """The first rank without a queen, looking upwards from the last square touched and wrapping round."""
    start = (touched or 0) // size
    filled = {queen // size for queen in queens}
    upwards = (rank % size for rank in range(start, start + size))
    return next((rank for rank in upwards if rank not in filled), start)


def narrated(call: Call, scene: Scene[G], wording: Wording[G], board: Reply, remark: str = "") -> Reply:
    """Put lines above the board's text that say who last changed it and what this call did."""
    match = scene.match
    last = words.describe_last_action(match.game, match.last, wording) if match.last else ""
    event = words.describe_event(scene.played, wording, person(call.user_name))
    lines = [last, "" if event == last else event, remark, *board.lines]
    # Undo's id holds the version, so it tells whether the message shows this very position.
    only_rows = scene.page is not None and scene.id(CommonAction.UNDO) in call.shown_ids
    return replace(board, lines=lines, only_rows=only_rows)


def _even_rows(buttons: Sequence[Button]) -> list[Row]:
    each = ceil(len(buttons) / ceil(len(buttons) / _ROW))
    return [buttons[first : first + each] for first in range(0, len(buttons), each)]
