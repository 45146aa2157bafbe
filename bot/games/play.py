"""Beginning a game and acting in it. Each public function runs inside one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot.games.match import (
    Action,
    CommonAction,
    Declined,
    Event,
    G,
    GameNotFound,
    Kind,
    LastAction,
    Match,
    NotFoundReason,
    Player,
    PlayResult,
    Rejection,
    ShowPage,
    Slot,
    name_action,
    parse_action,
)
from bot.store.games import GameKey, GameRows
from bot.store.transaction import Transaction
from solvers.play import Illegal, Move, Stage


@dataclass(frozen=True)
class StartRequest(Generic[G]):
    id: int  # the id that the match gets, if a new one begins
    kind: Kind[G]
    game: G
    accepts: Callable[[Match[Any]], bool] = lambda match: True  # whether to join the match under way instead
    replacing: int | None = None  # the id of a match that the player has agreed to replace, moves and all


@dataclass(frozen=True)
class ActionRequest(Generic[G]):
    match_id: int | None  # None means the match that is under way
    choose: Callable[[G], Action]
    is_current: Callable[[Match[G]], bool] = lambda match: True  # whether this is the position that the player meant


def begin(transaction: Transaction, slot: Slot, key: GameKey, player: Player, start: StartRequest[G]) -> PlayResult[G]:
    rows = GameRows(transaction, key)
    row = rows.lock()
    current = slot.read(row)
    unfinished = current if current and not current.over else None
    if unfinished and start.accepts(unfinished):
        return PlayResult(unfinished, Event.JOINED)
    if unfinished and unfinished.has_moves and unfinished.id != start.replacing:
        return PlayResult(unfinished, Event.IN_THE_WAY)

    _make_room(rows, current)
    match = Match(start.id, start.kind, start.game, player.locale)
    match.save(rows)
    event = Event.BEGAN if current or row.state is None else Event.BEGAN_AFRESH
    return PlayResult(match, event, unfinished.id if unfinished else None)


def act(transaction: Transaction, slot: Slot, key: GameKey, player: Player, request: ActionRequest[G]) -> PlayResult[G]:
    rows = GameRows(transaction, key)
    current = stored_match(rows, slot)
    match = _requested_match(rows, slot, current, request.match_id)
    action = request.choose(match.game)
    try:
        if not request.is_current(match):
            raise Illegal(Rejection.MOVED_ON)
        if match.over and not (match.ended_unsolved and action is CommonAction.UNDO):
            raise Illegal(Rejection.OVER)
        if isinstance(action, ShowPage):
            return PlayResult(match, action)
        if match is not current:
            _bring_back(rows, match, current)
        after = _perform(rows, match, player, action)
    except Illegal as illegal:
        return PlayResult(match, Declined(action, illegal.reason))

    if after.game.stage is Stage.SOLVED:
        rows.clear_history()  # a win cannot be undone
        after.kind.on_win(rows, after.game)
    after.save(rows)
    return PlayResult(after, Event.HINTED if after.version == match.version else Event.CHANGED)


def under_way(transaction: Transaction, slot: Slot, key: GameKey) -> Match[Any] | None:
    match = slot.read(GameRows(transaction, key).get())
    return match if match and not match.over else None


def stored_match(rows: GameRows, slot: Slot) -> Match[Any]:
    row = rows.lock()
    if not (match := slot.read(row)):
        raise GameNotFound(NotFoundReason.NO_GAME if row.state is None else NotFoundReason.UNREADABLE)
    return match


def _requested_match(rows: GameRows, slot: Slot, current: Match[G], match_id: int | None) -> Match[G]:
    if match_id is None and current.over:
        raise GameNotFound(NotFoundReason.NO_GAME)
    if match_id is None or match_id == current.id:
        return current
    if not (match := slot.read(rows.aside(match_id).get())):
        raise GameNotFound(NotFoundReason.REPLACED)
    return match


def _make_room(rows: GameRows, current: Match[G] | None) -> None:
    """Empty the slot, but keep a match that ended unsolved, so that Undo can restore it.

    Otherwise anyone could erase other people's moves by pressing Give up and then Play again.
    """
    if current and current.ended_unsolved:
        rows.move_to(rows.aside(current.id))
    else:
        rows.clear()


def _bring_back(rows: GameRows, match: Match[G], current: Match[G]) -> None:
    if current.has_moves:
        raise Illegal(Rejection.PLACE_TAKEN)
    _make_room(rows, current)
    rows.aside(match.id).move_to(rows)


def _perform(rows: GameRows, match: Match[G], player: Player, action: CommonAction | Move) -> Match[G]:
    def changed(game: G, depth: int, action: Action, undone: bool = False) -> Match[G]:
        last, locale = LastAction(action, undone, player.id, player.name), match.locale or player.locale
        return replace(match, game=game, locale=locale, version=match.version + 1, depth=depth, hinted=False, last=last)

    def advance_to(game: G) -> Match[G]:
        rows.push(match.depth, match.kind.stored.write(match.game), name_action(game, action))
        return changed(game, match.depth + 1, action)

    match action:
        case CommonAction.HINT:
            if (helped := match.kind.after_hint(match.game)) != match.game:
                return replace(advance_to(helped), hints=match.hints + 1)
            return match if match.hinted else replace(match, hints=match.hints + 1, hinted=True)
        case CommonAction.UNDO:
            if not (step := rows.pop(match.depth - 1)):
                raise Illegal(Rejection.UNTOUCHED)
            if not (earlier := match.kind.stored.read(step.state)):
                raise GameNotFound(NotFoundReason.UNREADABLE)
            return changed(earlier, match.depth - 1, parse_action(earlier, step.action), undone=True)
        case CommonAction.RESTART:
            if match.game == match.game.opening():
                raise Illegal(Rejection.UNTOUCHED)
            return advance_to(match.game.opening())
        case CommonAction.GIVE_UP:  # giving up shows a solution, so it counts as a hint if it is undone
            return replace(advance_to(match.game.give_up()), hints=match.hints + 1)
        case move:
            return replace(advance_to(match.game.apply(move)), moves=match.moves + move.count)
