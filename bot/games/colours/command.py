"""A game of coloured queens as a picture and buttons, for a channel, a person and the daily puzzle alike."""

from dataclasses import dataclass, replace
from typing import Self

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.games.colours import job, words
from bot.games.command.scene import Display, Scene, next_rank, square_rows
from bot.games.kinds import COLOURS, QUEENS_SLOT
from bot.games.match import ShowPage
from bot.games.play import StartRequest, under_way
from bot.i18n import _
from bot.store.games import GameKey
from bot.workers import Lane
from solvers.board import Square
from solvers.colours import generate
from solvers.colours.game import Cross, Erase, Game, Hint, Move
from solvers.play import Stage


@dataclass(frozen=True)
class _Page:
    """Which rank's buttons a message shows, and whether pressing one crosses its square out (marking)."""

    rank: int
    marking: bool

    @classmethod
    def numbered(cls, number: int, size: int) -> Self:
        return cls(number % size, number >= size)

    def id(self, scene: Scene[Game]) -> str:
        return scene.stable_id(ShowPage(self.rank + scene.match.game.size if self.marking else self.rank))


async def set_up(call: Call, key: GameKey, size: int) -> StartRequest[Game]:
    """Making a puzzle can take seconds. Somebody who only joins the game under way need not wait for one."""
    match = await call.database.run(under_way, QUEENS_SLOT, key)
    if match and match.kind is COLOURS and match.game.size == size:
        return StartRequest(call.id, COLOURS, match.game.opening())
    return StartRequest(call.id, COLOURS, Game(await call.run(Lane.LONG, generate, size, call.id)))


async def _draw(call: Call, scene: Scene[Game], last_button: Button) -> Reply:
    match, game = scene.match, scene.match.game
    rendered = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted)
    title, picture = words.title(game), Upload("colours.png", rendered.data, _alt_text(game))
    if match.over:
        tone = Tone.SUCCESS if game.stage is Stage.SOLVED else Tone.PLAIN
        return Reply(title, [words.ending(game, match.moves, match.hints)], picture, tone=tone)

    page = _page(call, scene, rendered.hint)
    style = ButtonStyle.primary if page.marking else ButtonStyle.secondary
    mark = Button(_("Mark"), replace(page, marking=not page.marking).id(scene), style)
    common = [scene.undo(), scene.hint(stable=False), mark, scene.restart(), last_button]
    lines = [words.rules(game) if game == game.opening() else "", *words.status(game, rendered.hint)]
    tone = Tone.SETBACK if game.clashes else Tone.PLAIN
    return Reply(title, lines, picture, [*_squares(scene, page, rendered.hint), common], tone, words.legend(game))


def _alt_text(game: Game) -> str:
    if game.stage is Stage.PLAYING:
        return words.alt_text(game.puzzle, game.placed, sorted(game.free))
    return words.alt_text(game.puzzle, game.answer)


def _page(call: Call, scene: Scene[Game], hint: Hint | None) -> _Page:
    game, last = scene.match.game, scene.match.last
    if scene.page is not None:
        return _Page.numbered(scene.page, game.size)
    # Marking mode is not stored with the game. We read it from the ids of the rank buttons on the pressed message.
    marking = all(_Page(rank, True).id(scene) in call.shown_ids for rank in range(game.size))
    move = (hint and hint.move) or (last and last.action)
    if not isinstance(move, Move):
        return _Page(next_rank(game.size, game.placed, None), marking)
    if (hint and hint.move) or isinstance(move, Cross | Erase):
        return _Page(move.squares[-1] // game.size, marking)
    return _Page(next_rank(game.size, game.placed, move.squares[-1]), marking)


def _squares(scene: Scene[Game], page: _Page, hint: Hint | None) -> list[Row]:
    """The buttons for the squares. Their colours give away nothing that the picture does not show."""
    game = scene.match.game
    clashing = [queen for clash in game.clashes for queen in (clash.earlier, clash.later)]
    styles = (
        dict.fromkeys(game.free, ButtonStyle.success)
        | dict.fromkeys(game.placed, ButtonStyle.primary)
        | dict.fromkeys(clashing, ButtonStyle.danger)
    )
    settled = game.ruled_out.union(game.placed)

    def button(square: Square) -> Button:
        name, style = game.board.name(square), styles.get(square, ButtonStyle.secondary)
        if hint and hint.move and square in hint.move.squares:  # this button follows the hint, even in marking mode
            return Button(name, scene.stable_id(hint.move), style, emoji="💡")
        if page.marking:
            return Button(f"×{name}", scene.stable_id(game.mark(square)), style, enabled=square not in settled)
        return Button(name, scene.stable_id(game.choose(square)), style)

    return square_rows(game.board, button, lambda rank: replace(page, rank=rank).id(scene), page.rank, clashing)


DISPLAY = Display(words.WORDING, _draw)
