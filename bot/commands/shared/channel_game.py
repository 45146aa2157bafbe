"""What the channel's two games share: starting or resuming, and making a move in the right game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.chat.call import Call
from bot.errors import Refusal
from bot.i18n import _
from bot.store.channels import Session
from bot.store.formats import Format
from solvers.knight import game as knight
from solvers.queens import game as queens

Game = TypeVar("Game", queens.Game, knight.Game)


@dataclass(frozen=True)
class Table(Generic[Game]):
    """A game as it stands in a channel."""

    game: Game
    game_id: int
    player_id: int | None = None
    notice: str = ""

    def last_mover(self) -> str:
        return _("Last move: {person}").format(person=f"<@{self.player_id}>") if self.player_id else ""


async def start(
    call: Call, stored: Format[Game], game: Game, *, resume: bool = False, after: int | None = None
) -> Table[Game]:
    """Start `game`, unless `resume` finds one unfinished. With `after`, only in place of the game with that id."""

    def begin(session: Session[Game]) -> Table[Game]:
        current = session.value
        unfinished = current is not None and not current.over
        if current and unfinished and resume:
            return Table(current, session.game_id or 0, session.player_id)
        if current and after not in (None, session.game_id):
            raise _replaced(stored)
        session.value, session.game_id, session.player_id = game, call.id, None
        if session.unreadable:
            return Table(game, call.id, notice=_("I could not read this channel's last game, so here is a new one."))
        return Table(game, call.id, notice=_("This replaces the channel's unfinished game.") if unfinished else "")

    return await call.change(stored, begin)


async def move(call: Call, stored: Format[Game], game_id: int | None, change: Callable[[Game], Game]) -> Table[Game]:
    """Change the game with that id or, given None, the one that is being played."""

    def play(session: Session[Game]) -> Table[Game]:
        before, command = session.value, _command(stored)
        if session.unreadable:
            raise Refusal(
                _("I can't read this channel's game. Start a new one with {command}.").format(command=command)
            )
        if before is None or (game_id is None and before.over):
            raise Refusal(_("No game is being played here. Start one with {command}.").format(command=command))
        if game_id not in (None, session.game_id):
            raise _replaced(stored)
        session.value = game = change(before)
        if game not in (before, before.take_hint()):
            session.player_id = call.user_id
        return Table(game, session.game_id or 0, session.player_id)

    return await call.change(stored, play)


def _command(stored: Format[Game]) -> str:
    return "/knight" if stored.kind == "knight" else "/queens play"


def _replaced(stored: Format[Game]) -> Refusal:
    text = _("That game was replaced by a newer one, so nothing changed. {command} shows the current one.")
    return Refusal(text.format(command=_command(stored)))
