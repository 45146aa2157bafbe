"""Who did what, and why a click changed nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum

from bot.chat.call import Call
from bot.chat.payload import plain
from bot.chat.reply import Reply
from bot.commands.shared.scene import Scene
from bot.errors import Refusal
from bot.games.actions import Look, Order
from bot.games.match import Deed, G
from bot.games.outcomes import Absence, Absent, Declined, Event, Hitch, Outcome
from bot.i18n import _, later
from bot.words.games import Wording

_LABELS = {
    Order.UNDO: later("Undo"),
    Order.RESTART: later("Restart"),
    Order.GIVE_UP: later("Give up"),
    Order.HINT: later("Hint"),
}
_DEEDS = {
    (Order.HINT, False): later("{name} asked for a hint."),
    (Order.HINT, True): later("{name} took back a hint, which still counts."),
    (Order.RESTART, False): later("{name} restarted. Undo brings everything back."),
    (Order.RESTART, True): later("{name} took back the restart."),
    (Order.GIVE_UP, False): later("{name} gave up. Undo takes that back, and counts as a hint."),
    (Order.GIVE_UP, True): later("{name} took back giving up, which counts as a hint."),
}
_EVENTS = {
    Event.BEGAN: later("{name} started the game."),
    Event.BEGAN_AFRESH: later("{name} started a new game, since I could not read the last one."),
    Event.JOINED: later("{name} opened the game."),
    Event.HINTED: later("{name} asked for a hint."),
}
_HITCHES: dict[Enum, str] = {
    Hitch.MOVED_ON: later("The board had moved on: here it is now."),
    Hitch.OVER: later("This game is over."),
    Hitch.UNTOUCHED: later("There is nothing to take back."),
    Hitch.PLACE_TAKEN: later("Another game is under way here. When it is over, Undo brings this one back."),
}
_ABSENCES = {
    Absence.NO_GAME: later("No game is being played here. Start one with {command}."),
    Absence.UNREADABLE: later("I can't read the stored game. Start a new one with {command}."),
    Absence.REPLACED: later("That game was replaced by another, so nothing changed. {command} shows the current one."),
}


def narrated(call: Call, scene: Scene[G], wording: Wording[G], board: Reply, remark: str = "") -> Reply:
    """The board, under the last change to it and what this call did."""
    match = scene.match
    deed = _deed(match.game, match.last, wording) if match.last else ""
    event = _event(scene.outcome, wording, person(call.user_name))
    lines = [deed, "" if event == deed else event, remark, *board.lines]
    # Undo's id holds the version, so it tells whether the message shows this very position.
    only_rows = scene.page is not None and scene.id(Order.UNDO) in call.shown_ids
    return replace(board, lines=lines, only_rows=only_rows)


def person(name: str | None) -> str:
    return plain(name or "") or _("Someone")


@contextmanager
def absence_explained(command: str) -> Iterator[None]:
    try:
        yield
    except Absent as absent:
        raise Refusal(_(_ABSENCES[absent.why]).format(command=command), command) from None


def _deed(game: G, deed: Deed, wording: Wording[G]) -> str:
    name = person(deed.player_name)
    if isinstance(deed.action, Order):
        return _(_DEEDS[deed.action, deed.undone]).format(name=name)
    return wording.deed(game, deed.action, deed.undone).format(name=name, move=wording.label(game, deed.action))


def _event(outcome: Outcome[G], wording: Wording[G], name: str) -> str:
    game = outcome.match.game
    match outcome.event:
        case Declined(Look(), _):
            return ""
        case Declined(action, reason):
            label = _(_LABELS[action]) if isinstance(action, Order) else wording.label(game, action)
            why = _(_HITCHES[reason]) if reason in _HITCHES else wording.why_not(game, reason)
            return _("✋ {name} chose {label}, and nothing changed. {why}").format(name=name, label=label, why=why)
        case Event() as event if event in _EVENTS:
            return _(_EVENTS[event]).format(name=name)
    return ""
