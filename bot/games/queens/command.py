"""/queens play and /queens place, and the board of a game of queens."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.options import autocomplete
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.games.colours import command as colours_command
from bot.games.command.host import Host
from bot.games.command.scene import Display, Scene, next_rank, square_rows
from bot.games.kinds import COLOURS, QUEENS, QUEENS_SLOT
from bot.games.match import Event, Kind, Match, ShowPage
from bot.games.play import ActionRequest, StartRequest
from bot.games.queens import job, words
from bot.games.queens.request import GAME_SIZES, read_new_game, read_squares
from bot.games.request import maybe_private, read_game_request
from bot.grammar.squares import Conversions, conversions_of
from bot.i18n import _, gettext_noop
from bot.queens import command as queens_command
from bot.queens import words as queens_words
from bot.store.games import GameKey
from bot.workers import Lane
from solvers.board import Square
from solvers.play import Stage
from solvers.queens.conflicts import attacked
from solvers.queens.game import Check, Game, Hint, Lift, Place

group = queens_command.group  # /queens, to which this module adds its two subcommands


@group.command(description=gettext_noop("Play N queens, together or in private"))
@app_commands.describe(
    game=gettext_noop("A size from 4 to 10, coach, classic or colours, and private if you like. Empty resumes")
)
@app_commands.autocomplete(
    game=autocomplete(
        maybe_private(read_new_game),
        ("4", "6", "8", "7 colours", "8 classic", "8 private"),
        ("coach", "classic", "colours", "private"),
    )
)
@answered("/queens play 8")
async def play(call: Call, game: str = "") -> Reply:
    return await HOST.open(call, game)


@group.command(description=gettext_noop("Place queens in the game, or lift them"))
@app_commands.describe(
    square=gettext_noop("One square or several, such as: b1 d2. Add private for your own game. Not for the daily")
)
@app_commands.autocomplete(square=autocomplete(maybe_private(read_squares), ("b1", "b1 d2"), ("private",)))
@answered("/queens place b1")
async def place(call: Call, square: str) -> Reply:
    request = read_game_request(square)
    squares = read_squares(request.rest)
    shared, own = await HOST.under_way(call)
    private = request.private or (own and not shared)
    move = ActionRequest[Any](None, lambda game: game.choose(*squares.on(game.board)))
    played = await HOST.act(call, private, move)

    # Whoever types a square may not have seen that somebody else got there first.
    remarks = []
    if played.event is Event.CHANGED and played.match.last and isinstance(played.match.last.action, Lift):
        remarks.append(gettext_noop("Naming a queen's square lifts her. If that was not meant, press Undo."))
    if own and not private:
        remarks.append(gettext_noop("This is the channel's game. To move in your own, add the word private."))
    return await HOST.show(call, private, played, remarks, conversions_of(squares.typed, played.match.game.board))


async def _set_up(call: Call, key: GameKey, typed: str) -> tuple[StartRequest[Any], Conversions]:
    request = read_new_game(typed)
    if request.mode == "colours":
        return await colours_command.set_up(call, key, request.size), ()
    return StartRequest(call.id, QUEENS, Game(request.size, coach=request.mode == "coach")), ()


def _next_games(match: Match[Any]) -> dict[str, str]:
    game = match.game
    request = read_new_game(DISPLAYS[match.kind].wording.request(game))
    next_games = {_("Play again"): str(request)}
    if game.stage is Stage.SOLVED and (larger := game.size + 1) in GAME_SIZES:
        next_games[_("Try {puzzle}").format(puzzle=queens_words.puzzle(larger))] = str(replace(request, size=larger))
    return next_games


async def _draw(call: Call, scene: Scene[Game], last_button: Button) -> Reply:
    match, game = scene.match, scene.match.game
    touched = _last_square(match)
    latest = touched if touched in game.placed else None
    rendered = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted, latest)
    title = words.title(game)
    picture = Upload("queens.png", rendered.data, queens_words.alt_text(game.size, rendered.standing))
    if match.over:
        return Reply(title, words.ending(game, match.moves, match.hints), picture, tone=_tone(game))

    lines = ["" if game.placed else words.rules(game), *words.status(game, rendered.hint)]
    advice = scene.hint() if game.coach else Button(_("Check"), scene.id(Check()), ButtonStyle.success)
    rows = [*_squares(scene, rendered.hint), [scene.undo(), advice, scene.restart(), last_button]]
    return Reply(title, lines, picture, rows, _tone(game), words.legend(game, latest is not None))


def _tone(game: Game) -> Tone:
    if game.stage is Stage.SOLVED:
        return Tone.SUCCESS
    in_trouble = game.stage is Stage.LOST or (game.stage is Stage.PLAYING and game.coach and game.conflicts)
    return Tone.SETBACK if in_trouble else Tone.PLAIN


def _squares(scene: Scene[Game], hint: Hint | None) -> list[Row]:
    game, board = scene.match.game, scene.match.game.board
    styles = _styles(game)

    def button(square: Square) -> Button:
        return Button(
            board.name(square),
            scene.stable_id(game.choose(square)),
            styles.get(square, ButtonStyle.secondary),
            enabled=square not in game.fixed,
            emoji="💡" if hint and hint.square == square else None,
        )

    chosen = hint.square // game.size if hint else next_rank(game.size, game.queens, _last_square(scene.match))
    if scene.page is not None and scene.page in range(game.size):
        chosen = scene.page
    troubled = [square for square, style in styles.items() if style is ButtonStyle.danger]
    return square_rows(board, button, lambda rank: scene.stable_id(ShowPage(rank)), chosen, troubled)


def _styles(game: Game) -> dict[Square, ButtonStyle]:
    queens = dict.fromkeys(game.queens, ButtonStyle.primary)
    if not game.coach:
        return queens
    safe = set(game.board.indexes).difference(attacked(game.size, game.queens))
    clashing = [queen for clash in game.conflicts for queen in (clash.earlier, clash.later)]
    return dict.fromkeys(safe, ButtonStyle.success) | queens | dict.fromkeys(clashing, ButtonStyle.danger)


def _last_square(match: Match[Game]) -> Square | None:
    move = match.last and match.last.action
    return move.squares[-1] if isinstance(move, Place | Lift) else None


DISPLAYS: dict[Kind[Any], Display[Any]] = {QUEENS: Display(words.WORDING, _draw), COLOURS: colours_command.DISPLAY}
HOST = Host(QUEENS_SLOT, "/queens play", DISPLAYS, _set_up, _next_games)
