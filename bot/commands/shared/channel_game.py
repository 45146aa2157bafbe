"""What the channel's two games share: starting or resuming, and making a move in the right game."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.call import Call
from bot.errors import Refusal
from bot.games import play
from bot.games.match import G, Kind, Match, Player
from bot.games.outcomes import Absence, Absent, Event, Outcome
from bot.games.play import Intent, Wish
from bot.i18n import _
from bot.store.games import Home


def player(call: Call) -> Player:
    return Player(call.user_id, call.user_name, call.locale)


def last_mover(match: Match[G]) -> str:
    mover = match.last and match.last.player_id
    return _("Last move: {person}").format(person=f"<@{mover}>") if mover else ""


def notice(outcome: Outcome[G]) -> str:
    if outcome.event is Event.BEGAN_AFRESH:
        return _("I could not read this channel's last game, so here is a new one.")
    return _("This replaces the channel's unfinished game.") if outcome.event is Event.REPLACED else ""


async def start(call: Call, kind: Kind[G], command: str, wish: Wish[G]) -> Outcome[G]:
    await call.take_turn(home := Home(call.channel_id, False, kind.name))
    with _explained(command):
        return await call.database.run(play.begin, kind, home, player(call), wish)


async def move(call: Call, kind: Kind[G], command: str, intent: Intent[G]) -> Outcome[G]:
    await call.take_turn(home := Home(call.channel_id, False, kind.name))
    with _explained(command):
        outcome = await call.database.run(play.act, kind, home, player(call), intent)
        if intent.match_id is None and outcome.match.over and outcome.event is not Event.CHANGED:
            raise Absent(Absence.NO_GAME)
        return outcome


@contextmanager
def _explained(command: str) -> Iterator[None]:
    try:
        yield
    except Absent as absent:
        texts = {
            Absence.UNREADABLE: _("I can't read this channel's game. Start a new one with {command}."),
            Absence.NO_GAME: _("No game is being played here. Start one with {command}."),
            Absence.REPLACED: _(
                "That game was replaced by a newer one, so nothing changed. {command} shows the current one."
            ),
        }
        raise Refusal(texts[absent.why].format(command=command)) from None
