"""Sentences that all games share: who did what, and why a tap changed nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic

from bot import formatting
from bot.formatting import one_line, person
from bot.games.match import (
    CommonAction,
    Declined,
    Event,
    G,
    LastAction,
    NotFoundReason,
    PlayResult,
    Rejection,
)
from bot.games.seats import Mode, Seat, Tap
from bot.i18n import _, gettext_noop

_LONGEST_NAME = 14  # so that a sentence about a move fits one line of a phone
_MOST_NAMED = 3

LABELS = {
    CommonAction.UNDO: gettext_noop("Undo"),
    CommonAction.RESTART: gettext_noop("Restart"),
    CommonAction.GIVE_UP: gettext_noop("Give up"),
    CommonAction.HINT: gettext_noop("Hint"),
    CommonAction.REDO: gettext_noop("Redo"),
    CommonAction.RESTORE: gettext_noop("My last board"),
}
_COMMON_ACTIONS = {
    (CommonAction.HINT, False): gettext_noop("{name} asked for a hint."),
    (CommonAction.HINT, True): gettext_noop("{name} took back a hint, which still counts."),
    (CommonAction.RESTART, False): gettext_noop("{name} restarted. Undo brings everything back."),
    (CommonAction.RESTART, True): gettext_noop("{name} took back the restart."),
    (CommonAction.GIVE_UP, False): gettext_noop("{name} gave up. Undo takes that back, and counts as a hint."),
    (CommonAction.GIVE_UP, True): gettext_noop("{name} took back giving up, which counts as a hint."),
    (CommonAction.RESTORE, False): gettext_noop("{name} brought back their last board."),
    (CommonAction.REDO, False): gettext_noop("{name} pressed Redo."),
    (CommonAction.RESTORE, True): gettext_noop("{name} went back to the board before."),
}
_EVENTS = {
    Event.BEGAN: gettext_noop("{name} started the game."),
    Event.BEGAN_AFRESH: gettext_noop("{name} started a new game, since I could not read the last one."),
    Event.JOINED: gettext_noop("{name} opened the game."),
    Event.HINTED: gettext_noop("{name} asked for a hint."),
}
_REJECTIONS: dict[Enum, str] = {
    Rejection.MOVED_ON: gettext_noop("The board had moved on: here it is now."),
    Rejection.OVER: gettext_noop("This game is over."),
    Rejection.UNTOUCHED: gettext_noop("There is nothing to take back."),
    Rejection.PLACE_TAKEN: gettext_noop("Another game is under way here. Try again when it is over."),
    Rejection.NOTHING_UNDONE: gettext_noop("Nothing has been undone."),
    Rejection.SAME_BOARD: gettext_noop("This is the board that you last left."),
    Rejection.HAS_EARLIER_BOARD: gettext_noop(
        "You left this board by Undo or Redo. Choose **My last board** again for the one before."
    ),
}
_MODES = {
    Mode.PLACE: gettext_noop("{name}: row {row}"),
    Mode.NOTE: gettext_noop("{name}: making a note"),
    Mode.MARK: gettext_noop("{name}: marking row {row}"),
}
NOT_FOUND = {
    NotFoundReason.NO_BOARD: gettext_noop(
        "You have not left an unfinished board here, so there is none to bring back."
    ),
    NotFoundReason.NO_GAME: gettext_noop("No game is being played here. Start one with {command}."),
    NotFoundReason.UNREADABLE: gettext_noop("I can't read the stored game. Start a new one with {command}."),
    NotFoundReason.REPLACED: gettext_noop(
        "That game was replaced by another, so nothing changed. {command} shows the current one."
    ),
}


@dataclass(frozen=True)
class Wording(Generic[G]):
    """The words that each kind of game supplies, so that the shared code can describe any game."""

    title: Callable[[G], str]
    request: Callable[[G], str]  # what one types to ask for this game
    progress: Callable[[G], str]
    rules: Callable[[G], list[str]]  # in full, with what each button does and each mark means
    label: Callable[[G, Any], str]  # a move's name, as on its button
    describe_move: Callable[[G, Any, bool], str]  # a sentence with {name} and {move}; the flag means "undone"
    why_not: Callable[[G, Enum], str]  # explains why the game's own rules declined a move


def describe_last_action(game: G, last: LastAction, wording: Wording[G]) -> str:
    name = short_name(last.player_name)
    if isinstance(last.action, CommonAction):
        return _(_COMMON_ACTIONS[last.action, last.undone]).format(name=name)
    sentence = wording.describe_move(game, last.action, last.undone)
    return sentence.format(name=name, move=wording.label(game, last.action))


def describe_event(played: PlayResult[G], wording: Wording[G], name: str) -> str:
    game = played.match.game
    match played.event:
        case Declined(action, reason):
            why = _(_REJECTIONS[reason]) if reason in _REJECTIONS else wording.why_not(game, reason)
            if isinstance(action, Tap) or action is CommonAction.RESTORE:
                return f"✋ {why}"
            label = _(LABELS[action]) if isinstance(action, CommonAction) else wording.label(game, action)
            return _("✋ {name} chose {label}, and nothing changed. {why}").format(name=name, label=label, why=why)
        case Event() as event if event in _EVENTS:
            return _(_EVENTS[event]).format(name=name)
    return ""


def who_is_where(seats: Sequence[Seat]) -> str:
    """For a footer, which Discord shows as plain text. It names those who tapped last, in a steady order."""
    each = [
        _(_MODES[seat.keypad.mode]).format(name=_shortened(seat.name) or _("Someone"), row=seat.keypad.rank + 1)
        for seat in seats
        if seat.keypad
    ]
    return " · ".join(sorted(each[:_MOST_NAMED])) + (" · …" if len(each) > _MOST_NAMED else "")


def solved(moves: int, hints: int) -> str:
    return _("**Solved** in {moves}, with {hints}!").format(
        moves=formatting.moves(moves), hints=formatting.hints(hints)
    )


def short_name(name: str | None) -> str:
    return person(_shortened(name))


def _shortened(name: str | None) -> str:
    name = one_line(name or "")
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
