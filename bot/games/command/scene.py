"""A game's message: its shared buttons and their ids, what a press asks for, and the lines above the buttons."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Generic, Literal

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import UnreadableControl
from bot.chat.reply import Button, Reply, Row
from bot.games import words
from bot.games.match import (
    Action,
    CommonAction,
    Declined,
    Event,
    G,
    Match,
    Page,
    Player,
    PlayResult,
    name_action,
    parse_action,
)
from bot.games.play import ActionRequest
from bot.games.seats import MOST_UNFOLDED, Keypad, Mode, PickColumn, PickRow, Seat, ShowAll
from bot.games.words import Wording
from bot.i18n import _
from bot.store.games import GameKey
from solvers.board import Square, file_name
from solvers.colours.puzzle import UnitKind

# The position that a button is for: a version of the match, any version, or the one that its message shows.
Version = int | Literal["any", "shown"]

_ROW = 5  # Discord allows five buttons in a row


@dataclass(frozen=True)
class Scene(Generic[G]):
    key: GameKey
    played: PlayResult[G]
    control_id: Callable[[Version, str], str]

    @property
    def match(self) -> Match[G]:
        return self.played.match

    @property
    def opens(self) -> bool:
        """Whether somebody sees this game for the first time, or nothing has happened in it yet."""
        is_untouched = not self.match.version and not self.match.hinted
        return is_untouched or self.played.is_opening

    @property
    def players(self) -> list[Seat]:
        """Those who have a row. The one who tapped last comes first."""
        return [seat for seat in self.played.seats if seat.keypad]

    @property
    def keypad(self) -> Keypad:
        """The keypad on show."""
        return (self.players and self.players[0].keypad) or self.match.kind.follow(self.match, Keypad())

    @property
    def is_crowded(self) -> bool:
        """With several players, a column's button means a different square to each."""
        return len(self.players) > 1

    def id(self, action: Action) -> str:
        """The id for a button that works only while the match is in the position that the message shows."""
        return self.control_id(self.match.version, name_action(self.match.game, action))

    def stable_id(self, action: Action, version: Literal["any", "shown"] = "any") -> str:
        """The id for a button that a redraw does not change, so that quick taps all count."""
        return self.control_id(version, name_action(self.match.game, action))

    def button(self, action: CommonAction, version: Version) -> Button:
        match = self.match
        can_act = {
            CommonAction.UNDO: match.depth > 0,
            CommonAction.REDO: match.redo_depth > 0,
            CommonAction.RESTART: match.game != match.game.opening(),
        }
        return Button(_(words.LABELS[action]), self.control_id(version, action), enabled=can_act.get(action, True))

    def last_row(self, second: Button | None = None, third: Button | None = None) -> Row:
        """Undo, Redo, Hint and More, unless a game has other uses for the middle two."""
        return [
            self.button(CommonAction.UNDO, "shown"),
            second or self.button(CommonAction.REDO, "shown"),
            third or self.button(CommonAction.HINT, "any"),
            Button(_("More"), self.id(Page.MORE)),  # its id tells the others which version the message shows
        ]


@dataclass(frozen=True)
class Display(Generic[G]):
    """How one kind of game looks on Discord."""

    wording: Wording[G]
    # The picture, and the buttons if the game is not over. The reply's `status` has the lines that matter more than
    # who did what, such as a hint, and its `lines` has those that matter less.
    draw: Callable[[Call, Scene[G]], Awaitable[Reply]]
    more: Callable[[Scene[G]], Row] = lambda scene: []  # its own buttons behind More


def player(call: Call) -> Player:
    return Player(call.user_id, call.user_name, call.locale, call.channel_id, call.id)


async def read_press(call: Call, match_id: int, version: Version, action: str) -> ActionRequest[G] | None:
    """What a button asks for, or None if this is the second half of a double tap."""
    is_square = re.fullmatch(r"\|\d+|[-+]?[a-l]\d+", action)
    if call.is_double_tap(action.lstrip("+-") if is_square or action == CommonAction.HINT else ""):
        return None
    ids = await call.settled_ids()
    if version == "shown":
        version = version_on(ids, match_id)
    request: ActionRequest[G] = read_button(match_id, action, lambda match: version in ("any", match.version))
    chosen = [each for row in call.shown_rows for each in row if each.style is ButtonStyle.primary]
    ranks = [int(found[1]) for each in chosen if (found := re.search(r":=(\d+)$", each.custom_id))]
    return replace(request, shown_rank=ranks[0] if len(ranks) == 1 else None)


def read_button(match_id: int | None, action: str, is_current: Callable[[Match[G]], bool]) -> ActionRequest[G]:
    def choose(game: G) -> Action:
        try:
            return parse_action(game, action)
        except ValueError:
            raise UnreadableControl from None

    return ActionRequest(match_id, choose, is_current)


async def board_reply(call: Call, scene: Scene[G], display: Display[G], remarks: Iterable[str] = ()) -> Reply:
    """The board, with what just happened above its buttons."""
    match, event = scene.match, scene.played.event
    board = await display.draw(call, scene)
    last = words.describe_last_action(match.game, match.last, display.wording) if match.last else ""
    news = words.describe_event(scene.played, display.wording, words.short_name(call.user_name))
    if isinstance(event, Declined) or event is Event.BEGAN_AFRESH:
        status = [news, *board.status, *remarks, last, *board.lines]
    else:  # only on a shared board is it news who opened the game or asked for a hint
        status = [*board.status, last, *remarks, *board.lines, "" if news == last or scene.key.personal else news]
    if match.over:
        call.ignore_next_tap()
    return replace(board, lines=[], status=status, only_rows=_only_rows_change(call, scene))


def with_keypad(board: Reply, scene: Scene[G], styles: Mapping[Square, ButtonStyle], hinted: Square | None) -> Reply:
    """Adds a button for each row, and under them one for each column.

    For a lone player the columns' buttons are the squares of their row, each in its style. With several players they
    are plain letters, and the footer says who is on which row. On a board too large for all these buttons, either
    the rows or the columns are folded into one row of buttons.
    """
    grid, chosen = scene.match.game.board, scene.keypad.rank
    lit = {chosen, *(seat.keypad.rank for seat in scene.players if seat.keypad)}
    troubled = {square // grid.files for square, style in styles.items() if style is ButtonStyle.danger}

    def row(rank: int) -> Button:
        style = ButtonStyle.danger if rank in troubled else ButtonStyle.secondary
        return Button(str(rank + 1), scene.stable_id(PickRow(rank)), ButtonStyle.primary if rank in lit else style)

    def column(file: int) -> Button:
        square, button = grid.square(file, chosen), Button(file_name(file), scene.stable_id(PickColumn(file), "shown"))
        if scene.is_crowded:
            return button
        style, bulb = styles.get(square, ButtonStyle.secondary), "💡" if square == hinted else None
        return replace(button, label=grid.name(square), style=style, emoji=bulb)

    ranks, files = [*map(row, range(grid.ranks))], [*map(column, range(grid.files))]
    if len(ranks) > MOST_UNFOLDED:
        keypad = scene.keypad
        unfold = Button("…", scene.stable_id(ShowAll(rows=not keypad.all_rows)))
        noted = {line.kind: line.index for line in keypad.lines}
        if keypad.all_rows:
            files = [*_page(files, noted.get(UnitKind.FILE, 0)), unfold]
        else:
            ranks = [*_page(ranks, noted.get(UnitKind.RANK, chosen)), unfold]
    rows = [*_even_rows(ranks), *_even_rows(files)]
    return replace(board, rows=rows, footer=words.who_is_where(scene.players) if scene.is_crowded else None)


def rules_reply(scene: Scene[G], display: Display[G]) -> Reply:
    return Reply(_("Rules"), display.wording.rules(scene.match.game), private=True, in_place=False)


def more_rows(scene: Scene[G], display: Display[G], version: Version, *others: Button) -> list[Row]:
    """The buttons behind More that every game has, with these others beside Restart."""
    first = [scene.button(CommonAction.RESTART, version), *others]
    return [first, [*display.more(scene), Button(_("Rules"), scene.stable_id(Page.RULES))]]


def back_button(scene: Scene[G]) -> Button:
    return Button(_("Back to the game"), scene.stable_id(Page.BOARD), ButtonStyle.primary)


def _only_rows_change(call: Call, scene: Scene[G]) -> bool:
    """If so, the picture need not be sent again."""
    event = scene.played.event
    is_quiet = isinstance(event, Page | ShowAll) or (isinstance(event, PickRow) and scene.keypad.mode is not Mode.NOTE)
    is_current = version_on(call.shown_ids, scene.match.id) == scene.match.version
    return is_quiet and is_current and len(scene.played.seats) == 1


def version_on(ids: Sequence[str], match_id: int) -> Version:
    """The version of the match that a message with these button ids shows."""
    return next((int(found[1]) for each in ids if (found := re.search(rf":{match_id}:(\d+):", each))), "any")


def _page(buttons: list[Button], index: int) -> list[Button]:
    """Four buttons that include this one. They stay the same four for its neighbours, so that they seldom move."""
    count = _ROW - 1
    return buttons[min(index - index % count, len(buttons) - count) :][:count]


def _even_rows(buttons: Sequence[Button]) -> list[Row]:
    each = ceil(len(buttons) / ceil(len(buttons) / _ROW))
    return [buttons[first : first + each] for first in range(0, len(buttons), each)]
