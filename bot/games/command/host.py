"""Discord's side of any game that a channel shares or a person keeps: starting, joining, moving and playing again."""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Row, Tone
from bot.errors import Refusal
from bot.formatting import person
from bot.games import play, words
from bot.games.command.scene import Display, Scene, Version, at_version, narrated, read_button
from bot.games.match import Event, G, GameNotFound, Kind, Match, Player, PlayResult, Slot
from bot.games.play import ActionRequest, StartRequest
from bot.games.request import GameRequest, read_game_request
from bot.grammar.squares import Conversions, describe_conversions
from bot.i18n import _, using_locale
from bot.store.games import GameKey


def player(call: Call) -> Player:
    return Player(call.user_id, call.user_name, call.locale)


@dataclass
class Host:
    """Runs the games of one slot on Discord. Creating a host registers the slot's buttons."""

    slot: Slot
    command: str
    displays: Mapping[Kind[Any], Display[Any]]
    # Reads the typed text, and returns the game that it asks for or a reply that says why there is none.
    set_up: Callable[[Call, GameKey, str], Awaitable[tuple[StartRequest[Any] | Reply, Conversions]]]
    # What to offer when a game is over: each button's label, and the text that asks for its game.
    next_games: Callable[[Match[Any]], dict[str, str]]

    def __post_init__(self) -> None:
        self._do = control(f"{self.slot.name}.do")(self._press)
        self._open = control(f"{self.slot.name}.open", in_place=False)(self.open)
        self._replace = control(f"{self.slot.name}.replace", in_place=False)(self._open_instead)

    async def open(self, call: Call, typed: str) -> Reply:
        return await self._open_instead(call, None, typed)

    async def act(self, call: Call, private: bool, request: ActionRequest[G]) -> PlayResult[G]:
        await call.take_turn(key := self._key(call, private))
        with explaining_not_found(f"{self.command} private" if private else self.command):
            return await call.database.run(play.act, self.slot, key, player(call), request)

    async def under_way(self, call: Call) -> tuple[bool, bool]:
        """Whether the channel has a game under way, and whether the caller has one of their own."""
        shared = await call.database.run(play.under_way, self.slot, self._key(call, private=False))
        own = await call.database.run(play.under_way, self.slot, self._key(call, private=True))
        return bool(shared), bool(own)

    async def show(
        self,
        call: Call,
        private: bool,
        played: PlayResult[G],
        remarks: Iterable[str] = (),
        conversions: Conversions = (),
    ) -> Reply:
        """Build the game's message. `remarks` are extra lines, which are translated here into the board's language."""
        match, display = played.match, self.displays[played.match.kind]
        scene = Scene(played, partial(self._do.id, private, match.id))
        locale = call.locale if private else match.locale or call.locale
        with using_locale(locale):
            board = await display.draw(call, scene, scene.give_up())
            board = narrated(call, scene, display.wording, board, "\n".join(map(_, remarks)))
            board = board.with_first_line(describe_conversions(conversions))
            notes: dict[Hashable, str] = {
                (call.channel_id, match.id): _("⬇️ Play goes on below."),
                (call.channel_id, played.replaced_id): _("⬇️ A new game has begun below."),
                self._question_subject(call): _("⬇️ Your game is below."),
            }
            rows = [self._game_over_row(scene, private)] if match.over else board.rows
        subject = (call.channel_id, match.id)
        return replace(board, rows=rows, private=private, subject=subject, supersedes=notes)

    async def _press(self, call: Call, private: bool, match_id: int, version: Version, action: str) -> Reply:
        played: PlayResult[Any] = await self.act(call, private, read_button(match_id, action, at_version(version)))
        return await self.show(call, private, played)

    async def _open_instead(self, call: Call, match_id: int | None, typed: str) -> Reply:
        request = read_game_request(typed)
        key = self._key(call, request.private)
        start, conversions = await self.set_up(call, key, request.rest)
        how_read = describe_conversions(conversions)
        if isinstance(start, Reply):
            return replace(start, private=start.private or request.private).with_first_line(how_read)

        def accepts(match: Match[Any]) -> bool:
            return not request.rest or self._request_for(match) == self._request_for(start)

        await call.take_turn(key)
        wanted = replace(start, accepts=accepts, replacing=match_id)
        played = await call.database.run(play.begin, self.slot, key, player(call), wanted)
        if played.event is Event.IN_THE_WAY:
            return self._ask_before_replacing(call, played.match, start, request.private).with_first_line(how_read)
        return await self.show(call, request.private, played, conversions=conversions)

    def _request_for(self, asked: Match[Any] | StartRequest[Any]) -> str:
        return self.displays[asked.kind].wording.request(asked.game)

    def _ask_before_replacing(self, call: Call, match: Match[G], wanted: StartRequest[G], private: bool) -> Reply:
        rest, wording = self._request_for(wanted), self.displays[match.kind].wording
        buttons = [
            Button(_("Resume it") if private else _("Join it"), self._open_id("", private), ButtonStyle.primary),
            Button(_("Replace it"), self._replace.id(match.id, str(GameRequest(rest, private))), ButtonStyle.danger),
        ]
        lines = [
            f"**{wording.title(match.game)}**",
            wording.progress(match.game),
            _("Last move: {name}").format(name=person(match.last.player_name)) if match.last else "",
            _("Replacing it with {game} ends it for good.").format(
                game=self.displays[wanted.kind].wording.title(wanted.game)
            ),
        ]
        if private:
            title = _("You have a game under way")
        else:
            title = _("A game is under way here")
            buttons.append(Button(_("Play my own"), self._open_id(rest, True)))
        return Reply(title, lines, rows=[buttons], tone=Tone.NOTICE, private=True, subject=self._question_subject(call))

    def _game_over_row(self, scene: Scene[G], private: bool) -> Row:
        next_games = self.next_games(scene.match)
        buttons = [Button(label, self._open_id(rest, private)) for label, rest in next_games.items()]
        buttons[-1] = replace(buttons[-1], style=ButtonStyle.primary)
        return [scene.undo(), *buttons] if scene.match.ended_unsolved else buttons

    def _open_id(self, rest: str, private: bool) -> str:
        return self._open.id(str(GameRequest(rest, private)))

    def _key(self, call: Call, private: bool) -> GameKey:
        return GameKey(call.user_id if private else call.channel_id, private, self.slot.name)

    def _question_subject(self, call: Call) -> tuple[int, int, str]:
        return call.channel_id, call.user_id, self.slot.name


@contextmanager
def explaining_not_found(command: str) -> Iterator[None]:
    try:
        yield
    except GameNotFound as error:
        raise Refusal(_(words.NOT_FOUND[error.why]).format(command=command), command) from None
