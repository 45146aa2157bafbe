"""Beginning a game and acting in it. Each function is the work of one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from bot.games.actions import Action, Order, name_action, parse_action
from bot.games.match import Deed, G, Kind, Match, Player
from bot.games.outcomes import Absence, Absent, Declined, Event, Hitch, Outcome
from bot.store.games import Home, Shelf
from bot.store.transaction import Transaction
from solvers.play import Illegal


@dataclass(frozen=True)
class Wish(Generic[G]):
    """A request for a game."""

    id: int  # for the match, if one begins
    game: G
    any_will_do: bool = False
    replacing: int | None = None


@dataclass(frozen=True)
class Intent(Generic[G]):
    """A request for an action."""

    match_id: int | None  # None for whichever is there
    choose: Callable[[G], Action]
    saw: Callable[[Match[G]], bool] = lambda match: True  # whether this is the position that the player meant


def begin(transaction: Transaction, kind: Kind[G], home: Home, player: Player, wish: Wish[G]) -> Outcome[G]:
    shelf = Shelf(transaction, home)
    row = shelf.claim()
    current = kind.read(row)
    if current and not current.over and wish.any_will_do:
        return Outcome(current, Event.JOINED)
    if current and wish.replacing not in (None, current.id):
        raise Absent(Absence.REPLACED)
    shelf.clear_history()
    kind.write(shelf, match := Match(wish.id, wish.game, player.locale))
    if current and not current.over:
        return Outcome(match, Event.REPLACED)
    return Outcome(match, Event.BEGAN if current or row.state is None else Event.BEGAN_AFRESH)


def act(transaction: Transaction, kind: Kind[G], home: Home, player: Player, intent: Intent[G]) -> Outcome[G]:
    shelf = Shelf(transaction, home)
    match = stored_match(shelf, kind)
    if intent.match_id not in (None, match.id):
        raise Absent(Absence.REPLACED)
    action = intent.choose(match.game)
    try:
        if not intent.saw(match):
            raise Illegal(Hitch.MOVED_ON)
        if match.over:
            raise Illegal(Hitch.OVER)
        after = _perform(kind, shelf, match, player, action)
    except Illegal as illegal:
        return Outcome(match, Declined(action, illegal.reason))
    kind.write(shelf, after)
    return Outcome(after, Event.HINTED if action is Order.HINT else Event.CHANGED)


def stored_match(shelf: Shelf, kind: Kind[G]) -> Match[G]:
    row = shelf.claim()
    if not (match := kind.read(row)):
        raise Absent(Absence.NO_GAME if row.state is None else Absence.UNREADABLE)
    return match


def _perform(kind: Kind[G], shelf: Shelf, match: Match[G], player: Player, action: Action) -> Match[G]:
    def changed(game: G, depth: int, action: Action, undone: bool = False) -> Match[G]:
        deed = Deed(action, undone, player.id, player.name)
        return replace(match, game=game, depth=depth, version=match.version + 1, hinted=False, last=deed)

    def onward(game: G) -> Match[G]:
        shelf.push(match.depth, kind.stored.write(match.game), name_action(game, action))
        return changed(game, match.depth + 1, action)

    match action:
        case Order.HINT:
            return match if match.hinted else replace(match, hints=match.hints + 1, hinted=True)
        case Order.UNDO:
            if not (step := shelf.pop(match.depth - 1)):
                raise Illegal(Hitch.UNTOUCHED)
            if not (earlier := kind.stored.read(step.state)):
                raise Absent(Absence.UNREADABLE)
            return changed(earlier, match.depth - 1, parse_action(earlier, step.action), undone=True)
        case Order.RESTART:
            shelf.clear_history()
            return changed(match.game.opening(), 0, action)
        case Order.GIVE_UP:
            return onward(match.game.give_up())
        case move:
            return replace(onward(match.game.apply(move)), moves=match.moves + move.count)
