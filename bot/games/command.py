"""Discord's side of every game: starting one, bringing one up, a tap, and the message that answers them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import control
from bot.chat.refusals import run_button
from bot.chat.reply import Button, Reply, Row
from bot.games import play, words
from bot.games.keypad import Mode
from bot.games.kind import Kind
from bot.games.match import Declined, G, Match, Order, Outcome, Player
from bot.games.scene import ForPosition, MatchId, Press, Scene
from bot.grammar.offers import in_private
from bot.grammar.squares import Conversions, describe_conversions
from bot.i18n import _, using_locale
from bot.store.matches import Family, Owner


def player(call: Call) -> Player:
    return Player(call.user_id, call.user_name, call.locale, call.channel_id, call.id)


def owner_of(call: Call, private: bool) -> Owner:
    return Owner(call.user_id if private else call.channel_id, private)


async def under_way(call: Call, owner: Owner, family: Family) -> Match[Any] | None:
    """The owner's latest match, unless it is over.

    Callers take turns, so if two people ask for the same game at once, the second joins the match of the first.
    """
    await call.take_turn(owner, family)
    match = await call.database.run(play.latest, owner, family)
    return match if match and not match.is_over else None


async def start(call: Call, owner: Owner, kind: Kind[G], game: G, conversions: Conversions = ()) -> Reply:
    outcome = await call.database.run(play.begin, player(call), owner, kind.family, kind, game)
    return await board_reply(call, Scene.following(outcome, tap.id), conversions)


@control("game.resume", in_place=False)
async def bring_up(call: Call, match_id: MatchId) -> Reply:
    return await resume(call, match_id)


async def resume(call: Call, match_id: int, conversions: Conversions = ()) -> Reply:
    outcome = await call.database.run(play.resume, player(call), match_id)
    return await board_reply(call, Scene.following(outcome, tap.id), conversions)


@control("game.tap")
async def tap(call: Call, match_id: MatchId, position: ForPosition, keypad: str, act: str) -> Reply:
    """Any button under a board. The arguments are read from its id."""
    press = Press(position, keypad, act)
    outcome = await act_in_turn(call, match_id, press)
    scene = Scene.after_press(press, outcome, tap.id)
    return await board_reply(call, scene)


async def act_in_turn(call: Call, match_id: int, request: play.Request) -> Outcome[Any]:
    """The turn lasts until the reply has gone out, so that a message is edited in the order of the moves."""
    await call.take_turn("match", match_id)
    return await call.database.run(play.act, player(call), match_id, request)


@control("game.rules", in_place=False, private=True)
async def rules(call: Call, match_id: MatchId) -> Reply:
    match = await call.database.run(play.load, match_id)
    return Reply(_("Rules"), match.kind.rules(match.game), private=True)


async def board_reply(call: Call, scene: Scene[G], conversions: Conversions = (), more: Row = ()) -> Reply:
    """The board, with what just happened above its buttons. `more` has further buttons to show under More."""
    match = scene.match
    private = match.owner.personal
    # A shared board keeps the language in which it began, whoever taps it.
    locale = match.locale if match.locale and not private else call.locale
    with using_locale(locale):
        board = await match.kind.draw(call, scene)
        status = _status(scene.outcome, board, call.user_name, conversions)
        rows = _rows(scene, board.rows, more)
    return replace(board, lines=[], status=status, rows=rows, private=private, only_rows=scene.only_buttons)


def _status(outcome: Outcome[G], board: Reply, user_name: str, conversions: Conversions) -> list[str]:
    """All the sentences, with the most important first, since only the first few fit above the buttons."""
    event = words.describe_event(outcome, user_name)
    last_change = words.describe_last_change(outcome.match)
    remarks = [words.way_back(outcome.left_behind), describe_conversions(conversions)]
    if isinstance(outcome.event, Declined):
        return [event, *board.status, *remarks, last_change, *board.lines]
    # Who opened the game or asked for a hint is news only on a shared board.
    is_news = not outcome.match.owner.personal and event != last_change
    return [*board.status, last_change, *remarks, *board.lines, event if is_news else ""]


def _rows(scene: Scene[G], playing: Sequence[Row], more: Row) -> list[Row]:
    """`playing` has the rows that the game itself offers."""
    match = scene.match
    earlier = [Button(_("Earlier game"), bring_up.id(match.earlier_id))] if match.earlier_id else []
    if match.is_won:
        return [_next_games(match)]
    if match.is_over:
        return [[scene.order(Order.UNDO), *_next_games(match)], earlier]
    if scene.keypad.mode is Mode.MORE:
        give_up = [] if match.family is Family.TIMED else [scene.order(Order.GIVE_UP)]
        return [
            [scene.order(Order.RESTART), *give_up, scene.order(Order.BEST)],
            [*match.kind.more_buttons(scene), Button(_("Rules"), rules.id(match.id))],
            more,
            [*earlier, scene.switch(_("Back to the game"), Mode.PLAY, ButtonStyle.primary)],
        ]
    if earlier and match.is_untouched:  # there is nothing to undo yet, so `Earlier game` takes the place of Undo
        undo = scene.order(Order.UNDO)
        *squares, last_row = playing
        return [*squares, [earlier[0] if button == undo else button for button in last_row]]
    return list(playing)


def _next_games(match: Match[G]) -> Row:
    """The last button leads furthest, so it stands out."""
    buttons = []
    for label, line in match.kind.next_games(match.game).items():
        offer = in_private(line) if match.owner.personal else line
        buttons.append(run_button(offer, label, primary=False))
    buttons[-1] = replace(buttons[-1], style=ButtonStyle.primary)
    return buttons
