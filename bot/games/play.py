"""Beginning a match, finding one and acting in it. Each public function runs inside one transaction."""

from dataclasses import replace
from typing import Any, Protocol
from zlib import crc32

from sqlalchemy import Row

from bot.errors import Refusal
from bot.games.colours.kind import COLOURS
from bot.games.kind import Kind
from bot.games.knight.kind import KNIGHT
from bot.games.match import Action, Declined, Event, G, Match, Order, Outcome, Player, Rejection, name_action
from bot.games.queens.kind import QUEENS
from bot.i18n import _
from bot.store import matches
from bot.store.matches import Family, Owner, Position
from bot.store.transaction import Transaction
from solvers.play import Illegal, Stage

KINDS: dict[str, Kind[Any]] = {kind.name: kind for kind in (QUEENS, COLOURS, KNIGHT)}

MOST_POSITIONS = 10_000  # that one person may add to one match
_MOST_HINTS_REMEMBERED = 200
# The fields of a `Match` that are stored as they are, each in the column of the same name.
_PLAIN_FIELDS = (
    "locale", "starter_id", "earlier_id", "best_progress", "moves",
    "hints", "hinted", "hints_given", "player_id", "player_name",
)  # fmt: skip


class Request(Protocol):
    """A button's press, or a typed move."""

    def action(self, game: Any) -> Action | None:
        """What is asked for in this game, or None if the person only wants to see other buttons."""

    def is_for(self, match: Match[Any]) -> bool:
        """Whether the match is in a position for which this was meant."""


def begin(transaction: Transaction, player: Player, owner: Owner, family: Family, kind: Kind[G], game: G) -> Outcome[G]:
    # The cap on a person's matches leaves timed boards alone, since dropping one would wipe out its count of hints.
    is_timed = family is Family.TIMED
    if not is_timed:
        matches.make_room(transaction, player.id)
    match = Match(
        id=player.call_id,
        kind=kind,
        family=family,
        owner=owner,
        game=game,
        position=Position(0, kind.stored.write(game), game.progress),
        undone=[],
        best_progress=game.progress,
        locale=player.locale,
        starter_id=None if is_timed else player.id,
        earlier_id=None if is_timed else matches.last_resumable(transaction, owner, family),
    )
    identity = {"id": match.id, "kind": kind.name, "family": family, **vars(owner)}
    matches.add(transaction, **identity, **_columns(match), opened_in=player.call_id, resumable=False)
    matches.append(transaction, match.id, match.position)
    _aim_typed_moves(transaction, player, match)
    return Outcome(match, Event.BEGAN)


def resume(transaction: Transaction, player: Player, match_id: int) -> Outcome[Any]:
    """Makes the match its owner's latest."""
    match = load(transaction, match_id)
    if match.family is not Family.TIMED:
        earlier_id = matches.resumable_before(transaction, match.owner, match.family, match.id)
        matches.update(transaction, match.id, opened_in=player.call_id, earlier_id=earlier_id)
        match = replace(match, earlier_id=earlier_id)
    _aim_typed_moves(transaction, player, match)
    return Outcome(match, Event.OPENED)


def act(transaction: Transaction, player: Player, match_id: int, request: Request) -> Outcome[Any]:
    """Carries out a tap or a typed move, and stores the result."""
    before = load(transaction, match_id)
    action = request.action(before.game)
    if action is None:
        return Outcome(before, Event.LOOKED)
    _aim_typed_moves(transaction, player, before)
    if not request.is_for(before):
        return Outcome(before, Declined(action, Rejection.MOVED_ON))
    if not _allows(before, action):
        return Outcome(before, Declined(action, Rejection.OVER))
    try:
        after = _perform(transaction, player, before, action)
    except Illegal as illegal:
        return Outcome(before, Declined(action, illegal.reason))

    columns = _columns(after)
    has_moved = after.position != before.position
    if has_moved and action not in (Order.UNDO, Order.REDO, Order.GIVE_UP):
        columns["resumable"] = not after.is_won  # `Earlier game` offers a match that was played, but not won
    matches.update(transaction, match_id, **columns)
    if after.is_won:
        after.kind.on_win(transaction, after)
    if not has_moved:
        return Outcome(after, Event.HINTED)
    return Outcome(after, Event.CHANGED, _left_behind(player, before, after))


def load(transaction: Transaction, match_id: int) -> Match[Any]:
    """Locks the match until the transaction ends."""
    row = matches.lock(transaction, match_id)
    if not row:
        raise expired()
    match = _read(transaction, row)
    if not match:
        raise unreadable()
    return match


def latest(transaction: Transaction, owner: Owner, family: Family) -> Match[Any] | None:
    row = matches.latest(transaction, owner, family)
    return _read(transaction, row) if row else None


def typed_target(transaction: Transaction, player: Player, owner: Owner) -> Match[Any] | None:
    """The private match that this person last opened or moved in here, or else the owner's latest game of queens."""
    row = matches.private_target(transaction, player.id, player.channel_id)
    if not row:
        return latest(transaction, owner, Family.QUEENS)
    return _read(transaction, row)


def expired() -> Refusal:
    return Refusal(_("I no longer have that game."))


def unreadable() -> Refusal:
    return Refusal(_("I can't read the stored game. Please start a new one."))


def _aim_typed_moves(transaction: Transaction, player: Player, match: Match[Any]) -> None:
    """The moves that this person types here now go to this match if it is private, or else to the channel's."""
    if match.family is Family.KNIGHT:  # only queens can be typed
        return
    if match.owner.personal:
        matches.set_private_target(transaction, player.id, player.channel_id, match.id)
    else:
        matches.clear_private_target(transaction, player.id, player.channel_id)


def _allows(match: Match[Any], action: Action) -> bool:
    if action is Order.UNDO:
        return not match.is_won
    if isinstance(action, Order):
        return not match.is_over
    return match.takes_moves


def _perform(transaction: Transaction, player: Player, match: Match[G], action: Action) -> Match[G]:
    """Returns the match after the action, or raises Illegal."""
    match action:
        case Order.UNDO:
            return _step(transaction, player, match, action, match.position.parent)
        case Order.REDO:
            later = match.to_redo
            return _step(transaction, player, match, action, later.number if later else None)
        case Order.HINT:
            match = _count_hint(match)
            game = match.kind.after_hint(match.game)
            if game == match.game:
                return replace(match, hinted=True)
        case Order.RESTART:
            game = match.game.opening()
        case Order.BEST:
            game = _best_board(transaction, match)
        case Order.GIVE_UP:  # it shows a solution, so it counts as a hint if it is undone
            match = replace(match, hints=match.hints + 1)
            game = match.game.give_up()
        case move:
            match = replace(match, moves=match.moves + move.count)
            game = match.game.apply(move)
    return _append(transaction, player, match, action, game)


def _append(transaction: Transaction, player: Player, match: Match[G], action: Action, game: G) -> Match[G]:
    """Adds the position that an action led to, and puts it on show."""
    if game == match.game:
        raise Illegal(Rejection.ALREADY_THERE)
    newest = match.undone[-1] if match.undone else match.position
    number = newest.number + 1
    if number > MOST_POSITIONS and matches.count_positions_by(transaction, match.id, player.id) >= MOST_POSITIONS:
        raise Illegal(Rejection.FULL)
    position = Position(
        number=number,
        state=match.kind.stored.write(game),
        progress=game.progress if game.stage is Stage.PLAYING else -1,  # `Best board` never leads to an ended game
        parent=match.position.number,
        action=name_action(game, action),
        player_id=player.id,
        player_name=player.name,
    )
    matches.append(transaction, match.id, position)
    return replace(
        _changed_by(player, match),
        game=game,
        position=position,
        undone=[],
        step=None,
        best_progress=max(match.best_progress, position.progress),
        starter_id=player.id if match.starter_id == player.id else None,
    )


def _step(transaction: Transaction, player: Player, match: Match[G], step: Order, number: int | None) -> Match[G]:
    """Puts the position with this number on show. Undo and Redo do no more than that."""
    if number is None:
        raise Illegal(Rejection.ALREADY_THERE)
    position, *undone = matches.positions_from(transaction, match.id, number, match.best_progress)
    game = _game_in(match, position.state)
    return replace(_changed_by(player, match), game=game, position=position, undone=undone, step=step)


def _changed_by(player: Player, match: Match[G]) -> Match[G]:
    return replace(match, hinted=False, player_id=player.id, player_name=player.name)


def _best_board(transaction: Transaction, match: Match[G]) -> G:
    """Where several boards tie, the latest comes first, and each further press leads to the one before it."""
    tied = matches.positions_with(transaction, match.id, match.best_progress)
    states = list(dict.fromkeys(position.state for position in tied))  # in the order in which each was first reached
    if match.position.state not in states:
        return _game_in(match, states[-1])
    shown = states.index(match.position.state)
    return _game_in(match, states[shown - 1])  # the first wraps round to the last


def _count_hint(match: Match[G]) -> Match[G]:
    """A position's hint is always the same, so it is counted only the first time."""
    given = match.hints_given.split()
    state_hash = f"{crc32(match.position.state.encode()):x}"
    if match.hinted or state_hash in given:
        return match
    remembered = [*given, state_hash][-_MOST_HINTS_REMEMBERED:]
    return replace(match, hints=match.hints + 1, hints_given=" ".join(remembered))


def _left_behind(player: Player, before: Match[G], after: Match[G]) -> Position | None:
    """A new move puts the undone positions out of Redo's reach. If one is somebody else's best board, returns it."""
    if after.step or after.is_over or after.last_action is Order.BEST:
        return None
    for position in reversed(before.undone):
        is_best = position.progress == after.best_progress
        is_on_show = position.state == after.position.state
        if is_best and not is_on_show and position.player_id != player.id:
            return position
    return None


def _read(transaction: Transaction, row: Row[Any]) -> Match[Any] | None:
    """The match in this row, or None if its position cannot be read."""
    kind = KINDS[row.kind]
    position, *undone = matches.positions_from(transaction, row.id, row.position, row.best_progress)
    game = kind.stored.read(position.state)
    if not game:
        return None
    return Match(
        id=row.id,
        kind=kind,
        family=Family(row.family),
        owner=Owner(row.owner_id, row.personal),
        game=game,
        position=position,
        undone=undone,
        step=Order(row.step) if row.step else None,
        **{name: getattr(row, name) for name in _PLAIN_FIELDS},
    )


def _columns(match: Match[Any]) -> dict[str, object]:
    plain = {name: getattr(match, name) for name in _PLAIN_FIELDS}
    return {**plain, "position": match.position.number, "step": match.step}


def _game_in(match: Match[G], state: str) -> G:
    game = match.kind.stored.read(state)
    if not game:
        raise unreadable()
    return game
