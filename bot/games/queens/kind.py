"""N queens on Discord: its picture, its buttons and its sentences."""

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.formatting import queens_title
from bot.games import placing
from bot.games.keypad import Keypad
from bot.games.match import Match
from bot.games.queens import job
from bot.games.queens.request import NewGame
from bot.games.scene import Scene
from bot.games.words import solved
from bot.grammar.syntax import PLAY_QUEENS
from bot.i18n import _
from bot.queens.words import alt_text, conflict_list
from bot.store.formats import Format
from bot.workers import Lane
from solvers.board import Square
from solvers.play import Stage
from solvers.queens.game import Check, Game, Hint, Lift, Move, Place

_LARGEST_WITH_ALL_SQUARES = 4  # a larger board has too many squares for a button each


class Queens(placing.PlacingQueens[Game]):
    name = "queens"
    stored = Format(Game, lambda game: game.size in PLAY_QUEENS.sides)

    async def draw(self, call: Call, scene: Scene[Game]) -> Reply:
        match = scene.match
        game = match.game
        touched = placing.last_square(match)
        latest = touched if touched in game.placed else None
        picture = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted, latest)
        mode = _("coach") if game.coach else _("classic")
        title = f"{queens_title(game.size)} · {mode.capitalize()}"
        upload = Upload("queens.png", picture.data, alt_text(game.size, picture.standing))
        if match.is_over:
            return Reply(title, [], upload, tone=_tone(game), status=_ending(match))

        introduction = _introduction(game) if scene.needs_introduction else []
        return Reply(
            title=title,
            lines=[*_troubles(game), placing.count_placed(game)],
            upload=upload,
            rows=_rows(scene, picture.hint),
            tone=_tone(game),
            status=[_hint(game, picture.hint)] if picture.hint else introduction,
        )

    def follow(self, match: Match[Game], keypad: Keypad) -> Keypad:
        """Goes to the row of the hint, or else to the next empty one. Playing row by row then takes one tap a queen."""
        game = match.game
        if game.size <= _LARGEST_WITH_ALL_SQUARES:
            return Keypad()
        if match.hinted:
            return Keypad(game.hint().square // game.size)
        return Keypad(placing.next_rank(match))

    def request(self, game: Game) -> NewGame:
        return NewGame(game.size, "coach" if game.coach else "classic")

    def rules(self, game: Game) -> list[str]:
        coach = _(
            "× marks a square under attack, and a red line joins two queens that attack each other. "
            "Safe squares have green buttons. The square of the last move is yellow."
        )
        classic = _("Nothing is given away until you have placed them all and press **Check**.")
        help_given = "\n" + (coach if game.coach else classic)
        return [*_introduction(game), _("Tap a queen's square to lift her."), help_given, placing.how_to_type()]

    def describe(self, game: Game, move: Move, name: str) -> str:
        if isinstance(move, Check):
            return _("{name} checked the board.").format(name=name)
        return super().describe(game, move, name)

    def label(self, game: Game, move: Move) -> str:
        return f"**{_('Check')}**" if isinstance(move, Check) else super().label(game, move)


QUEENS = Queens()


def _rows(scene: Scene[Game], hint: Hint | None) -> list[Row]:
    game = scene.match.game
    # Only a coach gives away which squares are safe and which queens clash.
    safe = game.safe if game.coach else ()
    clashing: set[Square] = set()
    if game.coach:
        for conflict in game.conflicts:
            clashing |= {conflict.earlier, conflict.later}

    def button(square: Square) -> Button:
        name = game.board.name(square)
        is_hinted = hint is not None and hint.square == square
        if square in game.placed:
            style = ButtonStyle.danger if square in clashing else ButtonStyle.primary
            return scene.move(name, Lift((square,)), style, is_hinted)
        style = ButtonStyle.success if square in safe else ButtonStyle.secondary
        return scene.move(name, Place((square,)), style, is_hinted)

    def squares(rank: int) -> list[Button]:
        return [button(game.board.square(file, rank)) for file in range(game.size)]

    if game.size <= _LARGEST_WITH_ALL_SQUARES:
        rows: list[Row] = [squares(rank) for rank in reversed(range(game.size))]
    else:
        rows = placing.lay_out(scene, placing.rank_buttons(scene, clashing), squares(scene.keypad.rank))
    check = None if game.coach else scene.act_here(_("Check"), Check(), ButtonStyle.success)
    return [*rows, scene.last_row(third=check)]


def _tone(game: Game) -> Tone:
    match game.stage:
        case Stage.SOLVED:
            return Tone.SUCCESS
        case Stage.LOST:
            return Tone.SETBACK
        case Stage.PLAYING if game.coach and game.conflicts:
            return Tone.SETBACK
    return Tone.PLAIN


def _introduction(game: Game) -> list[str]:
    """The rule and how to play, in the three lines that a phone has room for."""
    task = _("Place {size} queens so that no two share a row, a column or a diagonal.").format(size=game.size)
    if game.size <= _LARGEST_WITH_ALL_SQUARES:
        return [task, _("Place them with the buttons below.")]
    return [task, _("Tap a row's button, then a square's.")]


def _troubles(game: Game) -> list[str]:
    """What a coach would point out. The latest conflict comes first, since there may be room for only one."""
    if not game.coach:
        return []
    if game.conflicts:
        latest_first = sorted(game.conflicts, key=lambda conflict: game.placed.index(conflict.later), reverse=True)
        return conflict_list(game.size, latest_first)
    ranks_with_room = {square // game.size for square in game.safe.union(game.placed)}
    for rank in range(game.size):
        if rank not in ranks_with_room:
            return [_("⚠️ Row {row} has no safe square left").format(row=rank + 1)]
    return []


def _hint(game: Game, hint: Hint) -> str:
    if hint.lift:
        text = _("💡 No solution keeps all these queens. Lift **{square}**, under the arrow.")
    else:
        text = _("💡 Try **{square}**, in the green ring.")
    return text.format(square=game.board.name(hint.square))


def _ending(match: Match[Game]) -> list[str]:
    game = match.game
    if game.stage is Stage.SOLVED:
        return [solved(match)]
    if game.stage is Stage.LOST:
        return [_("**Game over**, unless you press Undo."), *conflict_list(game.size, game.conflicts)]
    return [_("Given up. Here is one solution.")]
