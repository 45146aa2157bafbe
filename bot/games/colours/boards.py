"""Boards that people bring. Each is stored under a short key, which its buttons hold."""

from bot.errors import Refusal
from bot.games.colours.kind import COLOURS
from bot.i18n import _
from bot.store import boards
from bot.store.contests import note_seen
from bot.store.transaction import Transaction
from solvers.colours import Puzzle
from solvers.colours.copies import fingerprint
from solvers.colours.game import Game


def save(transaction: Transaction, user_id: int, puzzle: Puzzle) -> str:
    """Returns the key. The person has now been shown the board, so they cannot be ranked on it."""
    key = boards.save(transaction, user_id, COLOURS.stored.write(Game(puzzle)))
    # This table is locked after that of the boards, as in /forget. In the other order the two could deadlock.
    note_seen(transaction, user_id, fingerprint(puzzle))
    return key


def load(transaction: Transaction, user_id: int, key: str) -> Game:
    game = COLOURS.stored.read(boards.use(transaction, user_id, key))
    if not game:
        raise Refusal(_("I no longer have that board. Send it to /check again."))
    note_seen(transaction, user_id, fingerprint(game.puzzle))
    return game
