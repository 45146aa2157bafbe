"""Beginning a game and acting in it. Each public function runs inside one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic
from zlib import crc32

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
    Page,
    Player,
    PlayResult,
    Rejection,
    Slot,
    name_action,
    parse_action,
)
from bot.games.seats import KEYPAD, Keypad, Seat, Tap, load_seats, without_idle_keypads
from bot.store.games import GameKey, GameRows
from bot.store.transaction import Transaction
from solvers.play import Illegal, Move, Stage

_MOST_HINTS_REMEMBERED = 200


@dataclass(frozen=True)
class StartRequest(Generic[G]):
    id: int  # the id that the match gets, if a new one begins
    kind: Kind[G]
    game: G
    accepts: Callable[[Match[Any]], bool] = lambda match: True  # whether to join the match under way instead
    may_replace: Callable[[Match[Any]], bool] = lambda match: False  # whether the player has agreed to lose its moves
    request: str = ""  # the text that asks for this game, if the game itself does not tell


@dataclass(frozen=True)
class ActionRequest(Generic[G]):
    match_id: int | None  # None means the match that is under way
    choose: Callable[[G], Action]
    is_current: Callable[[Match[G]], bool] = lambda match: True  # whether this is the position that the player meant
    shown_rank: int | None = None  # the row that was lit on the message that they pressed, if only one was


def begin(transaction: Transaction, slot: Slot, key: GameKey, player: Player, start: StartRequest[G]) -> PlayResult[G]:
    rows = GameRows(transaction, key)
    row = rows.lock()
    current = slot.read(row)
    unfinished = current if current and not current.over else None
    if unfinished and start.accepts(unfinished):
        return join(rows, unfinished, player)
    if unfinished and unfinished.has_moves and not start.may_replace(unfinished):
        return PlayResult(unfinished, Event.IN_THE_WAY)

    _make_room(rows, current)
    match = Match(start.id, start.kind, start.game, player.locale)
    match.save(rows)
    event = Event.BEGAN if current or row.state is None else Event.BEGAN_AFRESH
    return PlayResult(match, event, _sit(rows, match, player, (), None), unfinished.id if unfinished else None)


def join(rows: GameRows, match: Match[G], player: Player) -> PlayResult[G]:
    seats = load_seats(rows, match.id, player.id)
    return PlayResult(match, Event.JOINED, _sit(rows, match, player, seats, _keypad_of(player, seats)))


def act(transaction: Transaction, slot: Slot, key: GameKey, player: Player, request: ActionRequest[G]) -> PlayResult[G]:
    rows = GameRows(transaction, key)
    current = stored_match(rows, slot)
    match = _requested_match(rows, slot, current, request.match_id)
    seats = load_seats(rows, match.id, player.id)
    action, keypad = request.choose(match.game), _keypad_of(player, seats)
    if isinstance(action, Page):
        return PlayResult(match, action, _sit(rows, match, player, seats, keypad))
    try:
        if isinstance(action, Tap) and not match.over:
            keypad, move = match.kind.tap(match.game, _keypad_for_tap(match, request, keypad, seats), action)
            if not move:
                return PlayResult(match, action, _sit(rows, match, player, seats, keypad))
            action = move
        elif not request.is_current(match):
            raise Illegal(Rejection.MOVED_ON)
        if isinstance(action, Tap) or (match.over and not _reopens(match, action)):
            raise Illegal(Rejection.OVER)
        if match is not current:
            _bring_back(rows, match, current)
        after = _perform(rows, slot, match, player, action)
    except Illegal as illegal:
        return PlayResult(match, Declined(action, illegal.reason), _sit(rows, match, player, seats, keypad))
    return _commit(rows, match, after, player, seats)


def restore(
    transaction: Transaction, slot: Slot, key: GameKey, player: Player, match_id: int
) -> tuple[GameKey, PlayResult[Any]]:
    """Brings back the position that the player last left: in its own match or, if that is gone, in their private one.

    Either way it is a change like any other. So Undo reverses it, and brings back a private game that it covered.
    """
    rows = GameRows(transaction, key)
    match, seat = slot.read(rows.lock()), rows.last_board(match_id, player.id)
    if not seat or not (found := slot.read_game(seat.state)):
        raise GameNotFound(NotFoundReason.NO_BOARD)
    (kind, game), replaced_id = found, None
    if not match or match.id != seat.game_id or match.game.stage is Stage.SOLVED:
        rows = GameRows(transaction, GameKey(player.id, True, slot.name))
        own = slot.read(rows.lock())
        if own and own.has_moves:
            match, replaced_id = replace(own, id=player.call_id), own.id
        else:
            _make_room(rows, own)
            match = Match(player.call_id, kind, game.opening(), player.locale)
    seats = load_seats(rows, match.id, player.id)
    if match.game == game and seats:
        earlier = {"state": seat.earlier_state, "earlier_state": None} if seat.earlier_state else {}
        declined = Declined(CommonAction.RESTORE, Rejection.HAS_EARLIER_BOARD if earlier else Rejection.SAME_BOARD)
        seats = _sit(rows, match, player, seats, _keypad_of(player, seats), **earlier)
        return rows.key, PlayResult(match, declined, seats)
    match.save(rows)  # a row of the history needs its game's row
    after = replace(_advance(rows, match, player, CommonAction.RESTORE, game), kind=kind)
    return rows.key, replace(_commit(rows, match, after, player, seats), replaced_id=replaced_id)


def under_way(transaction: Transaction, slot: Slot, key: GameKey) -> Match[Any] | None:
    match = slot.read(GameRows(transaction, key).get())
    return match if match and not match.over else None


def takes_moves(match: Match[Any] | None) -> bool:
    """A move reopens a game that was lost by a failed Check."""
    return bool(match and match.game.stage in (Stage.PLAYING, Stage.LOST))


def stored_match(rows: GameRows, slot: Slot) -> Match[Any]:
    row = rows.lock()
    if not (match := slot.read(row)):
        raise GameNotFound(NotFoundReason.NO_GAME if row.state is None else NotFoundReason.UNREADABLE)
    return match


def _requested_match(rows: GameRows, slot: Slot, current: Match[G], match_id: int | None) -> Match[G]:
    if match_id is None and not takes_moves(current):
        raise GameNotFound(NotFoundReason.NO_GAME)
    if match_id is None or match_id == current.id:
        return current
    if not (match := slot.read(rows.aside(match_id).get())):
        raise GameNotFound(NotFoundReason.REPLACED)
    return match


def _reopens(match: Match[G], action: Action) -> bool:
    if isinstance(action, CommonAction):
        return action is CommonAction.UNDO and match.ended_unsolved
    return takes_moves(match)


def _keypad_of(player: Player, seats: Sequence[Seat]) -> Keypad | None:
    return next((seat.keypad for seat in seats if seat.user_id == player.id), None)


def _board_of(player: Player, seats: Sequence[Seat]) -> str | None:
    return next((seat.board for seat in seats if seat.user_id == player.id), None)


def _keypad_for_tap(match: Match[G], request: ActionRequest[G], own: Keypad | None, seats: Sequence[Seat]) -> Keypad:
    """Someone with no row yet gets the one on show.

    So does a lone player who taps an outdated copy of the board, because its labels name that row.
    """
    keypads = [seat.keypad for seat in seats if seat.keypad]
    keypad = own or (Keypad(keypads[0].rank) if keypads else match.kind.follow(match, Keypad()))
    is_alone = len(keypads) == 1
    if request.shown_rank is not None and (not own or (is_alone and not request.is_current(match))):
        return replace(keypad, rank=request.shown_rank)
    return keypad


def _sit(
    rows: GameRows, match: Match[G], player: Player, seats: Sequence[Seat], keypad: Keypad | None, **more: str | None
) -> list[Seat]:
    """Saves the player's seat, and returns all the seats with theirs first."""
    where = {"channel_id": player.channel_id, "call_id": player.call_id}
    written = keypad and KEYPAD.write(keypad)
    rows.save_seat(game_id=match.id, user_id=player.id, name=player.name, **where, keypad=written, **more)
    others = [seat for seat in seats if seat.user_id != player.id]
    board = more.get("state", _board_of(player, seats))
    own = Seat(player.id, player.name, keypad, board, rows.transaction.now)
    return without_idle_keypads([own, *others])


def _commit(rows: GameRows, before: Match[G], after: Match[G], player: Player, seats: Sequence[Seat]) -> PlayResult[G]:
    """Saves the match, and its position as the one that this player last left."""
    changed = after.version != before.version
    left: dict[str, str | None] = {}
    if after.game.stage is Stage.SOLVED:
        rows.clear_history()  # a win cannot be undone
        after.kind.on_win(rows, after.game)
        left = {"state": None}
    elif changed and not after.over:
        left = {"state": after.kind.stored.write(after.game)}
        # Undo is what people try first when others have spoiled their board, and it must not cost them that board.
        if not (after.last and (after.last.undone or after.last.action is CommonAction.REDO)):
            left["earlier_state"] = None
        elif (board := _board_of(player, seats)) != before.kind.stored.write(before.game) and board:
            left["earlier_state"] = board
    after.save(rows)
    keypad = after.kind.follow(after, _keypad_of(player, seats) or Keypad())
    return PlayResult(
        after, Event.CHANGED if changed else Event.HINTED, _sit(rows, after, player, seats, keypad, **left)
    )


def _make_room(rows: GameRows, current: Match[G] | None) -> None:
    """Empty the slot, but keep a match that ended unsolved, so that the Undo button under its message still works."""
    if current and current.ended_unsolved:
        rows.move_to(rows.aside(current.id))
    else:
        rows.clear()


def _bring_back(rows: GameRows, match: Match[G], current: Match[G]) -> None:
    if current.has_moves:
        raise Illegal(Rejection.PLACE_TAKEN)
    _make_room(rows, current)
    rows.aside(match.id).move_to(rows)


def _perform(rows: GameRows, slot: Slot, match: Match[G], player: Player, action: CommonAction | Move) -> Match[G]:
    game = match.game
    match action:
        case CommonAction.HINT:
            counted, helped = _count_hint(match), match.kind.after_hint(game)
            return replace(counted, hinted=True) if helped == game else _advance(rows, counted, player, action, helped)
        case CommonAction.UNDO:
            if not match.depth:
                raise Illegal(Rejection.UNTOUCHED)
            if not match.redo_depth:  # otherwise the history has this position already
                rows.push(match.depth, match.kind.stored.write(game), "")
            return _travel(rows, slot, match, player, -1)
        case CommonAction.REDO:
            if not match.redo_depth:
                raise Illegal(Rejection.NOTHING_UNDONE)
            return _travel(rows, slot, match, player, 1)
        case CommonAction.GIVE_UP:  # giving up shows a solution, so it counts as a hint if it is undone
            return replace(_advance(rows, match, player, action, game.give_up()), hints=match.hints + 1)
        case CommonAction.RESTART if game != game.opening():
            return _advance(rows, match, player, action, game.opening())
        case CommonAction():
            raise Illegal(Rejection.UNTOUCHED)
    return replace(_advance(rows, match, player, action, game.apply(action)), moves=match.moves + action.count)


def _count_hint(match: Match[G]) -> Match[G]:
    """A position's hint is always the same, so it is counted only the first time."""
    given, position = match.hints_given.split(), f"{crc32(match.kind.stored.write(match.game).encode()):x}"
    if match.hinted or position in given:
        return match
    return replace(match, hints=match.hints + 1, hints_given=" ".join([*given, position][-_MOST_HINTS_REMEMBERED:]))


def _advance(rows: GameRows, match: Match[G], player: Player, action: Action, game: G) -> Match[G]:
    rows.push(match.depth, match.kind.stored.write(match.game), name_action(game, action))
    return replace(_changed(match, player, action), game=game, depth=match.depth + 1, redo_depth=0)


def _travel(rows: GameRows, slot: Slot, match: Match[G], player: Player, by: int) -> Match[G]:
    """Moves one position back or forward in the history."""
    step = rows.step(match.depth + by)
    if not (found := slot.read_game(step.state)):
        raise GameNotFound(NotFoundReason.UNREADABLE)
    kind, game = found
    action = parse_action(game, step.action) if by < 0 else CommonAction.REDO
    changed = _changed(match, player, action, undone=by < 0)
    return replace(changed, kind=kind, game=game, depth=match.depth + by, redo_depth=match.redo_depth - by)


def _changed(match: Match[G], player: Player, action: Action, undone: bool = False) -> Match[G]:
    last, locale = LastAction(action, undone, player.id, player.name), match.locale or player.locale
    return replace(match, locale=locale, version=match.version + 1, hinted=False, last=last)
