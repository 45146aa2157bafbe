"""Beginning a game and acting in it. Each function is the work of one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic

from bot.games.actions import Action, Look, Order, name_action, parse_action
from bot.games.match import Deed, G, Kind, Match, Player
from bot.games.outcomes import Absence, Absent, Declined, Event, Hitch, Outcome
from bot.store.games import Home, Shelf
from bot.store.transaction import Transaction
from solvers.play import Illegal, Move, Stage


@dataclass(frozen=True)
class Wish(Generic[G]):
    """A request for a game."""

    id: int  # for the match, if one begins
    game: G
    is_met_by: Callable[[G], bool] = lambda game: True  # whether a game that is under way will do as well
    replacing: int | None = None  # the one match whose work may be thrown away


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
    unfinished = current if current and not current.over else None
    if unfinished and wish.is_met_by(unfinished.game):
        return Outcome(unfinished, Event.JOINED)
    if unfinished and unfinished.holds_work and unfinished.id != wish.replacing:
        return Outcome(unfinished, Event.IN_THE_WAY)

    _make_room(shelf, current)
    kind.write(shelf, match := Match(wish.id, wish.game, player.locale))
    event = Event.BEGAN if current or row.state is None else Event.BEGAN_AFRESH
    return Outcome(match, event, unfinished.id if unfinished else None)


def act(transaction: Transaction, kind: Kind[G], home: Home, player: Player, intent: Intent[G]) -> Outcome[G]:
    shelf = Shelf(transaction, home)
    current = stored_match(shelf, kind)
    match = _meant(shelf, kind, current, intent.match_id)
    action = intent.choose(match.game)
    try:
        if not intent.saw(match):
            raise Illegal(Hitch.MOVED_ON)
        if match.over and not (match.conceded and action is Order.UNDO):
            raise Illegal(Hitch.OVER)
        if isinstance(action, Look):
            return Outcome(match, action)
        if match is not current:
            _bring_back(shelf, match, current)
        after = _perform(kind, shelf, match, player, action)
    except Illegal as illegal:
        return Outcome(match, Declined(action, illegal.reason))

    if after.game.stage is Stage.SOLVED:
        shelf.clear_history()  # a win stands
        kind.on_win(shelf, after.game)
    kind.write(shelf, after)
    return Outcome(after, Event.HINTED if after.version == match.version else Event.CHANGED)


def under_way(transaction: Transaction, kind: Kind[G], homes: list[Home]) -> list[Home]:
    return [home for home in homes if game_under_way(transaction, kind, home)]


def game_under_way(transaction: Transaction, kind: Kind[G], home: Home) -> G | None:
    match = kind.read(Shelf(transaction, home).look())
    return match.game if match and not match.over else None


def stored_match(shelf: Shelf, kind: Kind[G]) -> Match[G]:
    row = shelf.claim()
    if not (match := kind.read(row)):
        raise Absent(Absence.NO_GAME if row.state is None else Absence.UNREADABLE)
    return match


def _meant(shelf: Shelf, kind: Kind[G], current: Match[G], match_id: int | None) -> Match[G]:
    if match_id is None and current.over:
        raise Absent(Absence.NO_GAME)
    if match_id is None or match_id == current.id:
        return current
    if not (match := kind.read(shelf.aside(match_id).look())):
        raise Absent(Absence.REPLACED)
    return match


def _make_room(shelf: Shelf, current: Match[G] | None) -> None:
    """A conceded match is set aside, or else Give up and Play again would be a way to erase other people's work."""
    if current and current.conceded:
        shelf.move_to(shelf.aside(current.id))
    else:
        shelf.clear()


def _bring_back(shelf: Shelf, match: Match[G], current: Match[G]) -> None:
    if current.holds_work:
        raise Illegal(Hitch.PLACE_TAKEN)
    _make_room(shelf, current)
    shelf.aside(match.id).move_to(shelf)


def _perform(kind: Kind[G], shelf: Shelf, match: Match[G], player: Player, action: Order | Move) -> Match[G]:
    def changed(game: G, depth: int, action: Action, undone: bool = False) -> Match[G]:
        deed, locale = Deed(action, undone, player.id, player.name), match.locale or player.locale
        return replace(match, game=game, locale=locale, version=match.version + 1, depth=depth, hinted=False, last=deed)

    def onward(game: G) -> Match[G]:
        shelf.push(match.depth, kind.stored.write(match.game), name_action(game, action))
        return changed(game, match.depth + 1, action)

    match action:
        case Order.HINT:
            if (helped := kind.after_hint(match.game)) != match.game:
                return replace(onward(helped), hints=match.hints + 1)
            return match if match.hinted else replace(match, hints=match.hints + 1, hinted=True)
        case Order.UNDO:
            if not (step := shelf.pop(match.depth - 1)):
                raise Illegal(Hitch.UNTOUCHED)
            if not (earlier := kind.stored.read(step.state)):
                raise Absent(Absence.UNREADABLE)
            return changed(earlier, match.depth - 1, parse_action(earlier, step.action), undone=True)
        case Order.RESTART:
            if match.game == match.game.opening():
                raise Illegal(Hitch.UNTOUCHED)
            return onward(match.game.opening())
        case Order.GIVE_UP:  # it shows a solution, so it is a hint to whoever takes it back
            return replace(onward(match.game.give_up()), hints=match.hints + 1)
        case move:
            return replace(onward(match.game.apply(move)), moves=match.moves + move.count)
