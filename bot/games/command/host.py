"""Discord's side of any game that a channel shares or a person keeps: starting, joining, moving and playing again."""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import control
from bot.chat.refusals import notice
from bot.chat.reply import Button, Reply, Row, Tone
from bot.errors import Refusal
from bot.formatting import person
from bot.games import play, words
from bot.games.command.scene import (
    Display,
    Scene,
    Version,
    back_button,
    board_reply,
    more_rows,
    player,
    read_press,
    rules_reply,
    version_on,
)
from bot.games.match import CommonAction, Event, GameNotFound, Kind, Match, NotFoundReason, Page, PlayResult, Slot
from bot.games.play import ActionRequest, StartRequest
from bot.games.request import GameRequest, read_game_request
from bot.grammar.squares import Conversions, describe_conversions
from bot.i18n import _, using_locale
from bot.store.games import GameKey

_VERSIONS = 1000  # the id of `Replace it` has room for only the last three digits of a version

# Gives extra lines about what happened. It is called later, so that they are in the language of the board.
Remarks = Callable[[PlayResult[Any]], Iterable[str]]


@dataclass
class Host:
    """Runs the games of one slot on Discord. Creating a host registers the slot's buttons."""

    slot: Slot
    command: str
    displays: Mapping[Kind[Any], Display[Any]]
    # Reads the typed text, and returns the game that it asks for or a reply to send in its place.
    set_up: Callable[[Call, GameKey, str], Awaitable[tuple[StartRequest[Any] | Reply, Conversions]]]
    # What to offer when a game is over: each button's label, and the text that asks for its game.
    next_games: Callable[[Match[Any]], dict[str, str]]

    def __post_init__(self) -> None:
        name = self.slot.name
        self._do = control(f"{name}.do")(self._press)
        self._post = control(f"{name}.post", in_place=False)(self._press)
        self._open = control(f"{name}.open", in_place=False)(self.open)
        self._join = control(f"{name}.join", in_place=False)(self._join_match)
        self._replace = control(f"{name}.new", in_place=False)(self._replace_match)
        self._restore = control(f"{name}.mine", in_place=False)(self._restore_board)
        control(f"{name}.replace", in_place=False)(self._replace_any_version)

    def key(self, call: Call, private: bool) -> GameKey:
        return GameKey(call.user_id if private else call.channel_id, private, self.slot.name)

    async def usual_key(self, call: Call) -> GameKey:
        """The channel's game, unless the only one under way is the person's own."""
        shared, own = self.key(call, private=False), self.key(call, private=True)
        if await call.database.run(play.under_way, self.slot, shared):
            return shared
        return own if await call.database.run(play.under_way, self.slot, own) else shared

    async def open(self, call: Call, typed: str) -> Reply:
        return await self._begin(call, typed, None)

    async def act(
        self, call: Call, key: GameKey, request: ActionRequest[Any], remarks: Remarks = lambda played: ()
    ) -> Reply:
        await call.take_turn(key)
        try:
            played = await call.database.run(play.act, self.slot, key, player(call), request)
        except GameNotFound as error:
            return self._not_found(key, error, request.match_id or 0)
        return await self._show(call, key, played, remarks)

    async def _press(self, call: Call, private: bool, match_id: int, version: Version, action: str) -> Reply:
        request: ActionRequest[Any] | None = await read_press(call, match_id, version, action)
        return await self.act(call, self.key(call, private), request) if request else await call.unchanged()

    async def _join_match(self, call: Call, private: bool, match_id: int) -> Reply:
        match = await call.database.run(play.under_way, self.slot, key := self.key(call, private))
        if not match or match.id != match_id:
            raise Refusal(_("That game has ended."), self._line(key))
        return await self.open(call, str(GameRequest("", private)))

    async def _replace_match(self, call: Call, match_id: int, version: int, typed: str) -> Reply:
        return await self._begin(
            call, typed, lambda match: (match.id, match.version % _VERSIONS) == (match_id, version)
        )

    async def _replace_any_version(self, call: Call, match_id: int, typed: str) -> Reply:
        """`Replace it` as release a59b015 made it."""
        return await self._begin(call, typed, lambda match: match.id == match_id)

    async def _restore_board(self, call: Call, private: bool, match_id: int) -> Reply:
        key = self.key(call, private)
        for each in dict.fromkeys([key, self.key(call, private=True)]):  # the board may come back in private
            await call.take_turn(each)
        try:
            found_in, played = await call.database.run(play.restore, self.slot, key, player(call), match_id)
        except GameNotFound as error:
            return self._not_found(key, error, match_id)
        remark = "" if found_in == key else _("The channel has moved on, so this is now your private game.")
        return await self._show(call, found_in, played, lambda played: [remark])

    async def _begin(self, call: Call, typed: str, may_replace: Callable[[Match[Any]], bool] | None) -> Reply:
        if call.is_double_tap(""):  # the second half of the tap that ended the last game
            return await call.unchanged()
        request = read_game_request(typed)
        key = self.key(call, request.private) if str(request) else await self.usual_key(call)
        with _offering_only_private(key.personal):
            start, conversions = await self.set_up(call, key, request.rest)
        if isinstance(start, Reply):
            rows = [row for row in start.rows if "private" in row[0].custom_id or not key.personal]
            refusal = replace(start, rows=rows, private=start.private or key.personal)
            return refusal.with_first_line(describe_conversions(conversions))

        def accepts(match: Match[Any]) -> bool:
            is_same_request = self._request_for(match) == (start.request or self._request_for(start))
            return not request.rest or is_same_request or match.game.opening() == start.game

        await call.take_turn(key)
        wanted = replace(start, accepts=accepts, may_replace=may_replace or start.may_replace)
        played = await call.database.run(play.begin, self.slot, key, player(call), wanted)
        if played.event is Event.IN_THE_WAY:
            reply = self._ask_before_replacing(call, played.match, start, key.personal)
            again = _("The game has changed since I asked.") if may_replace else ""
            return reply.with_first_line(again or describe_conversions(conversions))
        return await self._show(call, key, played, lambda played: [describe_conversions(conversions)])

    async def _show(
        self, call: Call, key: GameKey, played: PlayResult[Any], remarks: Remarks = lambda played: ()
    ) -> Reply:
        match, display = played.match, self.displays[played.match.kind]
        scene = Scene(key, played, partial(self._do.id, key.personal, match.id))
        if played.event is Page.RULES:
            return rules_reply(scene, display)
        if played.event is Page.MORE and not key.personal and not match.over:
            return self._more_in_private(call, scene)
        with using_locale(call.locale if key.personal else match.locale or call.locale):
            board = await board_reply(call, scene, display, remarks(played))
            if match.over:
                board = replace(board, rows=self._game_over_rows(scene))
            elif played.event is Page.MORE:
                board = replace(board, rows=[*self._more_rows(scene, match.version), [back_button(scene)]])
            replaced = _("⬇️ A new game has begun below."), [self._last_board_button(key, played.replaced_id or 0)]
            notes: dict[Hashable, tuple[str, Row]] = {
                (call.channel_id, match.id): (_("⬇️ Play goes on below."), []),
                (call.channel_id, played.replaced_id): replaced,
                self._question_subject(call): (_("⬇️ Your game is below."), []),
            }
        return replace(board, private=key.personal, subject=(call.channel_id, match.id), supersedes=notes)

    def _more_in_private(self, call: Call, scene: Scene[Any]) -> Reply:
        """On a shared board these buttons would take the place of those that others are about to tap."""
        posting = replace(scene, control_id=partial(self._post.id, False, scene.match.id))
        lines = [
            _("**Restart** and **Give up** act on the channel's board, for everyone."),
            _("**My last board** brings back the position that you last left, whatever others have done since."),
        ]
        rows = self._more_rows(posting, version_on(call.shown_ids, scene.match.id))  # the board may be an old copy
        return Reply(None, lines, rows=rows, private=True, in_place=False)

    def _more_rows(self, scene: Scene[Any], version: Version) -> list[Row]:
        rows = more_rows(scene, self.displays[scene.match.kind], version, scene.button(CommonAction.GIVE_UP, version))
        return [*rows, [self._last_board_button(scene.key, scene.match.id)]]

    def _game_over_rows(self, scene: Scene[Any]) -> list[Row]:
        match, private = scene.match, scene.key.personal
        buttons = [Button(label, self.open_id(rest, private)) for label, rest in self.next_games(match).items()]
        buttons[-1] = replace(buttons[-1], style=ButtonStyle.primary)
        undo = [scene.button(CommonAction.UNDO, match.version)] if match.ended_unsolved else []
        somebody_else_has_a_board = any(seat.board for seat in scene.played.seats[1:])
        return [[*undo, *buttons], [self._last_board_button(scene.key, match.id)] if somebody_else_has_a_board else []]

    def _ask_before_replacing(self, call: Call, match: Match[Any], wanted: StartRequest[Any], private: bool) -> Reply:
        rest, wording = wanted.request or self._request_for(wanted), self.displays[match.kind].wording
        replace_id = self._replace.id(match.id, match.version % _VERSIONS, str(GameRequest(rest, private)))
        buttons = [
            Button(_("Resume it") if private else _("Join it"), self._join.id(private, match.id), ButtonStyle.primary),
            Button(_("Replace it"), replace_id, ButtonStyle.danger),
        ]
        new_title = self.displays[wanted.kind].wording.title(wanted.game)
        lines = [
            f"**{wording.title(match.game)}**",
            wording.progress(match.game),
            _("Last move: {name}").format(name=person(match.last.player_name)) if match.last else "",
            _("**Replace it** ends this game. The new one is “{game}”.").format(game=new_title),
        ]
        if private:
            title = _("You have a game under way")
        else:
            title = _("A game is under way here")
            buttons.append(Button(_("Play my own"), self.open_id(rest, True)))
        return Reply(title, lines, rows=[buttons], tone=Tone.NOTICE, private=True, subject=self._question_subject(call))

    def _not_found(self, key: GameKey, error: GameNotFound, match_id: int) -> Reply:
        cause = _(words.NOT_FOUND[error.why]).format(command=self._line(key))
        if error.why is not NotFoundReason.REPLACED:
            raise Refusal(cause) if error.why is NotFoundReason.NO_BOARD else Refusal(cause, self._line(key))
        buttons = [self._last_board_button(key, match_id), Button(_("Current game"), self.open_id("", key.personal))]
        return replace(notice(cause), rows=[buttons], in_place=False)

    def _last_board_button(self, key: GameKey, match_id: int) -> Button:
        return Button(_("My last board"), self._restore.id(key.personal, match_id))

    def _request_for(self, asked: Match[Any] | StartRequest[Any]) -> str:
        return self.displays[asked.kind].wording.request(asked.game)

    def _line(self, key: GameKey) -> str:
        return f"{self.command} private" if key.personal else self.command

    def open_id(self, rest: str, private: bool) -> str:
        return self._open.id(str(GameRequest(rest, private)))

    def _question_subject(self, call: Call) -> tuple[int, int, str]:
        return call.channel_id, call.user_id, self.slot.name


@contextmanager
def _offering_only_private(private: bool) -> Iterator[None]:
    """A game's reader offers each request both shared and private, since it never sees that word."""
    try:
        yield
    except Refusal as refusal:
        refusal.offers = tuple(line for line in refusal.offers if "private" in line or not private)
        raise
