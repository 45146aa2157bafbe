"""Discord's side of any game that a channel shares or a person keeps: starting, joining, moving and playing again."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Row, Tone
from bot.commands.shared.narration import absence_explained, narrated, person
from bot.commands.shared.scene import Scene, Stamp, read_button, stamped
from bot.games import play
from bot.games.match import G, Kind, Match, Player
from bot.games.outcomes import Event, Outcome
from bot.games.play import Intent, Wish
from bot.i18n import _, speaking
from bot.requests.games import GameRequest, read_game_request
from bot.store.games import Home
from bot.words.games import Wording


def player(call: Call) -> Player:
    return Player(call.user_id, call.user_name, call.locale)


@dataclass
class Host(Generic[G]):
    kind: Kind[G]
    command: str
    wording: Wording[G]
    set_up: Callable[[Call, Home, str], Awaitable[G | Reply]]  # the game that this text asks for, or why there is none
    draw: Callable[[Call, Scene[G]], Awaitable[Reply]]  # the board and, while it is being played, its controls
    sequels: Callable[[G], dict[str, str]]  # what to play after it: each a button's label, and the text that asks
    spell: Callable[[str], str] | None = None  # a text as `wording.request` has it, where setting up can be slow

    def __post_init__(self) -> None:
        self._do = control(f"{self.kind.name}.do")(self._press)
        self._open = control(f"{self.kind.name}.open", in_place=False)(self.open)
        self._replace = control(f"{self.kind.name}.replace", in_place=False)(self._open_instead)

    async def open(self, call: Call, typed: str) -> Reply:
        return await self._open_instead(call, None, typed)

    async def act(self, call: Call, private: bool, intent: Intent[G]) -> Outcome[G]:
        await call.take_turn(home := self._home(call, private))
        with absence_explained(f"{self.command} private" if private else self.command):
            return await call.database.run(play.act, self.kind, home, player(call), intent)

    async def under_way(self, call: Call) -> tuple[bool, bool]:
        """Whether the channel has a game under way, and whether the caller has one of their own."""
        homes = shared, own = self._home(call, False), self._home(call, True)
        found = await call.database.run(play.under_way, self.kind, list(homes))
        return shared in found, own in found

    async def show(self, call: Call, private: bool, outcome: Outcome[G], remarks: Iterable[str] = ()) -> Reply:
        """`remarks` are messages still to be translated."""
        match = outcome.match
        scene = Scene(outcome, partial(self._do.id, private, match.id))
        locale = call.locale if private else match.locale or call.locale
        with speaking(locale):
            board = narrated(call, scene, self.wording, await self.draw(call, scene), "\n".join(map(_, remarks)))
            notes: dict[Hashable, str] = {
                (call.channel_id, match.id): _("⬇️ Play goes on below."),
                (call.channel_id, outcome.replaced_id): _("⬇️ A new game has begun below."),
                self._question(call): _("⬇️ Your game is below."),
            }
            rows = [self._ending(scene, private)] if match.over else board.rows
        subject = (call.channel_id, match.id)
        return replace(board, rows=rows, private=private, subject=subject, takes_over=notes, locale=locale)

    async def _press(self, call: Call, private: bool, match_id: int, stamp: Stamp, action: str) -> Reply:
        outcome = await self.act(call, private, read_button(match_id, action, stamped(stamp)))
        return await self.show(call, private, outcome)

    async def _open_instead(self, call: Call, match_id: int | None, typed: str) -> Reply:
        request = read_game_request(typed)
        home = self._home(call, request.private)
        game = await self._already_set_up(call, home, request.rest) or await self.set_up(call, home, request.rest)
        if isinstance(game, Reply):
            return replace(game, private=game.private or request.private)
        wanted = self.wording.request(game)
        wish = Wish(call.id, game, lambda other: not request.rest or self.wording.request(other) == wanted, match_id)
        await call.take_turn(home)
        outcome = await call.database.run(play.begin, self.kind, home, player(call), wish)
        if outcome.event is Event.IN_THE_WAY:
            return self._ask(call, outcome.match, game, request.private)
        return await self.show(call, request.private, outcome)

    async def _already_set_up(self, call: Call, home: Home, typed: str) -> G | None:
        """Whoever only joins a game need not wait for another to be made."""
        if not self.spell:
            return None
        wanted = self.spell(typed)
        game = await call.database.run(play.game_under_way, self.kind, home)
        return game.opening() if game and self.wording.request(game) == wanted else None

    def _ask(self, call: Call, match: Match[G], wished: G, private: bool) -> Reply:
        rest = self.wording.request(wished)
        buttons = [
            Button(_("Resume it") if private else _("Join it"), self._open_id("", private), ButtonStyle.primary),
            Button(_("Replace it"), self._replace.id(match.id, str(GameRequest(rest, private))), ButtonStyle.danger),
        ]
        lines = [
            f"**{self.wording.title(match.game)}**",
            self.wording.progress(match.game),
            _("Last move: {name}").format(name=person(match.last.player_name)) if match.last else "",
            _("Replacing it with {game} ends it for good.").format(game=self.wording.title(wished)),
        ]
        if private:
            title = _("You have a game under way")
        else:
            title = _("A game is under way here")
            buttons.append(Button(_("Play my own"), self._open_id(rest, True)))
        return Reply(title, lines, rows=[buttons], tone=Tone.NOTICE, private=True, subject=self._question(call))

    def _ending(self, scene: Scene[G], private: bool) -> Row:
        sequels = self.sequels(scene.match.game)
        buttons = [Button(label, self._open_id(rest, private)) for label, rest in sequels.items()]
        buttons[-1] = replace(buttons[-1], style=ButtonStyle.primary)
        return [scene.undo(), *buttons] if scene.match.conceded else buttons

    def _open_id(self, rest: str, private: bool) -> str:
        return self._open.id(str(GameRequest(rest, private)))

    def _home(self, call: Call, private: bool) -> Home:
        return Home(call.user_id if private else call.channel_id, private, self.kind.name)

    def _question(self, call: Call) -> tuple[int, int, str]:
        return call.channel_id, call.user_id, self.kind.name
