"""Sentences that all games share: who did what, and why a tap changed nothing."""

from enum import Enum
from typing import Any

from bot import formatting
from bot.formatting import one_line, person
from bot.games.match import Action, Declined, Event, Match, Order, Outcome, Rejection
from bot.i18n import _, gettext_noop
from bot.store.matches import Position

_LONGEST_NAME = 14  # so that a sentence about a move fits one line of a phone

LABELS = {
    Order.UNDO: gettext_noop("Undo"),
    Order.REDO: gettext_noop("Redo"),
    Order.RESTART: gettext_noop("Restart"),
    Order.GIVE_UP: gettext_noop("Give up"),
    Order.HINT: gettext_noop("Hint"),
    Order.BEST: gettext_noop("Best board"),
}
_ORDERS = {
    Order.HINT: gettext_noop("{name} asked for a hint."),
    Order.RESTART: gettext_noop("{name} restarted. Undo brings everything back."),
    Order.GIVE_UP: gettext_noop("{name} gave up. Undo takes that back, and counts as a hint."),
    Order.BEST: gettext_noop("{name} brought back the best board."),
}
_EVENTS = {
    Event.BEGAN: gettext_noop("{name} started the game."),
    Event.OPENED: gettext_noop("{name} opened the game."),
    Event.HINTED: gettext_noop("{name} asked for a hint."),
}
_REJECTIONS = {
    Rejection.MOVED_ON: gettext_noop("The board had moved on: here it is now."),
    Rejection.OVER: gettext_noop("This game is over."),
    Rejection.ALREADY_THERE: gettext_noop("That is the board on show."),
    Rejection.FULL: gettext_noop("You have made all the moves that one game allows. Please start another."),
}


def describe_last_change(match: Match[Any]) -> str:
    """Says who made, took back or made again which move."""
    action = match.last_action
    changed = match.last_changed
    if not action or not changed:
        return ""
    name = short_name(match.player_name)
    if match.step is Order.REDO:
        return _("{name} redid {move}.").format(name=name, move=_label(match, action))
    if match.step is Order.UNDO:
        is_somebody_elses = changed.player_id not in (match.player_id, None)
        text = _("{name} took back {other}'s move: {move}.") if is_somebody_elses else _("{name} took back {move}.")
        return text.format(name=name, other=short_name(changed.player_name), move=_label(match, action))
    if isinstance(action, Order):
        return _(_ORDERS[action]).format(name=name)
    return match.kind.describe(match.game, action, name)


def describe_event(outcome: Outcome[Any], user_name: str) -> str:
    """Says what this person has just done, unless it changed the position."""
    event = outcome.event
    name = short_name(user_name)
    if isinstance(event, Declined):
        text = _("✋ {name} chose {label}, and nothing changed. {why}")
        return text.format(name=name, label=_label(outcome.match, event.action), why=_why(outcome.match, event.reason))
    return _(_EVENTS[event]).format(name=name) if event in _EVENTS else ""


def way_back(left_behind: Position | None) -> str:
    if not left_behind:
        return ""
    return _("{name}'s work is in **More** → **Best board**.").format(name=short_name(left_behind.player_name))


def solved(match: Match[Any]) -> str:
    text = _("**Solved** in {moves}, with {hints}!")
    return text.format(moves=formatting.moves(match.moves), hints=formatting.hints(match.hints))


def short_name(name: str | None) -> str:
    name = one_line(name or "")
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    return person(name)


def _label(match: Match[Any], action: Action) -> str:
    if isinstance(action, Order):
        return f"**{_(LABELS[action])}**"
    return match.kind.label(match.game, action)


def _why(match: Match[Any], reason: Enum) -> str:
    if isinstance(reason, Rejection):
        return _(_REJECTIONS[reason])
    return match.kind.why_not(match.game, reason)
