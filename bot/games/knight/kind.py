"""The knight's game on Discord: its picture, its buttons and its sentences."""

from collections.abc import Sequence
from enum import Enum

from discord import ButtonStyle

from bot import formatting
from bot.chat.call import Call
from bot.chat.reply import Reply, Row, Tone, Upload
from bot.formatting import board_title
from bot.games.kind import Kind
from bot.games.knight import job
from bot.games.knight.request import PuzzleRequest
from bot.games.match import Match
from bot.games.scene import Scene
from bot.grammar import syntax
from bot.i18n import _, gettext_noop
from bot.store.formats import Format
from bot.store.matches import Family, save_level, solved_levels
from bot.store.transaction import Transaction
from bot.tour.request import TourRequest
from bot.tour.words import closing, holes, orientation
from bot.workers import Lane
from solvers.board import Square
from solvers.knight import Tour, levels
from solvers.knight.existence import obstacle
from solvers.knight.game import Advice, BackTo, Game, Move, Ride
from solvers.knight.hints import Why
from solvers.play import Stage

_MOST_NAMED = 2  # of the ringed squares. With more, a hint would not fit three lines of a phone
_EXPLANATIONS = {
    Why.CUT_OFF: gettext_noop("The knight can no longer reach **{ringed}**, ringed in red."),
    Why.DEAD_END: gettext_noop("**{ringed}** has only one way in left, so the knight would be stuck there."),
    Why.TWO_DEAD_ENDS: gettext_noop("**{ringed}** each have one way in left, but only one can be last."),
    Why.EVERY_MOVE_FAILS: gettext_noop("Every move from here strands a square that is ringed in red."),
    Why.ONLY_MOVE: gettext_noop("**{square}** is the only move."),
    Why.NOW_OR_NEVER: gettext_noop(
        "Go to **{square}** now. After any other move, that square would have no way in and out."
    ),
    Why.FEWEST_EXITS: gettext_noop(
        "Try **{square}**, which has the fewest moves onward. Such squares are the hardest to come back for."
    ),
}


def _is_playable(game: Game) -> bool:
    fits = max(game.board.sides) <= syntax.KNIGHT.sides[-1]
    return fits and not obstacle(game.board, game.path[0], end=game.flag)


class Knight(Kind[Game]):
    name = "knight"
    family = Family.KNIGHT
    stored = Format(Game, _is_playable)

    async def draw(self, call: Call, scene: Scene[Game]) -> Reply:
        match = scene.match
        game = match.game
        picture = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted)
        footer = None
        if game.level and (scene.needs_introduction or match.is_over):
            solved, _last = await call.database.run(solved_levels, match.owner)
            footer = _levels_solved(solved)
        if match.is_over:
            film = Upload("knight.gif", picture.data, holes.alt_text(_("A finished tour."), game.board))
            tone = Tone.SUCCESS if match.is_won else Tone.PLAIN
            ending = _given_up(game, picture.advice) if picture.advice else _solved(game, match.hints)
            return Reply(_title(game), [], film, tone=tone, footer=footer, status=ending)

        introduction = _introduction(game) if scene.needs_introduction else []
        return Reply(
            title=_title(game),
            lines=[_progress(game) if game.choices else _stuck(game)],
            upload=Upload("knight.png", picture.data, _alt_text(game)),
            rows=_rows(scene, picture.advice),
            tone=Tone.PLAIN if game.choices else Tone.SETBACK,
            footer=footer,
            status=[_hint(game, picture.advice)] if picture.advice else introduction,
        )

    def rules(self, game: Game) -> list[str]:
        return [
            *_introduction(game),
            _("A knight moves two squares one way and one square sideways."),
            _("There is exactly one way. The flag opens only when no other square is left.") if game.level else "",
            "\n" + _("Green circles are within reach, and numbers give the order. A red cross means that he is stuck."),
            holes.legend(game.board),
            orientation(game.board),
            "\n" + _("Look for squares with few ways in, such as corners, and visit them while you still can."),
        ]

    def describe(self, game: Game, move: Move, name: str) -> str:
        text = _("{name} went back to {move}.") if isinstance(move, BackTo) else _("{name} rode to {move}.")
        return text.format(name=name, move=game.board.name(move.square))

    def label(self, game: Game, move: Move) -> str:
        square = game.board.name(move.square)
        return f"**{_back_to(square)}**" if isinstance(move, BackTo) else square

    def why_not(self, game: Game, fault: Enum) -> str:
        return _("The knight can't get there from {square}.").format(square=game.board.name(game.path[-1]))

    def next_games(self, game: Game) -> dict[str, str]:
        again = PuzzleRequest(game.level) if game.level else TourRequest(game.board, game.path[0])
        next_games = {_("Play again"): f"/knight {again}"}
        if game.level and game.level + 1 in levels.NUMBERS:
            next_games[_("Next level")] = f"/knight {PuzzleRequest(game.level + 1)}"
        elif game.stage is Stage.SOLVED and not game.level:
            next_games[_("Try a puzzle")] = "/knight puzzle"
        return next_games

    def on_win(self, transaction: Transaction, match: Match[Game]) -> None:
        if match.game.level:
            save_level(transaction, match.owner, match.game.level)


KNIGHT = Knight()


def _rows(scene: Scene[Game], advice: Advice | None) -> list[Row]:
    game = scene.match.game
    hinted = advice.square if advice else None
    moves = [
        scene.act_here(game.board.name(square), Ride(square), ButtonStyle.primary, is_hinted=square == hinted)
        for square in sorted(game.choices, key=game.board.locate)
    ]
    way_back = []
    if advice and advice.square in game.path:
        label = _back_to(game.board.name(advice.square))
        way_back = [scene.act_here(label, BackTo(advice.square), ButtonStyle.success, is_hinted=True)]
    return [moves[:4], moves[4:], way_back, scene.last_row()]


def _back_to(square: str) -> str:
    return _("Back to {square}").format(square=square)


def _title(game: Game) -> str:
    if game.level:
        return _("Knight puzzle · level {level} of {last}").format(level=game.level, last=levels.NUMBERS[-1])
    text = _("Knight's game · {board} from {start}")
    return text.format(board=board_title(game.board), start=game.board.name(game.path[0]))


def _introduction(game: Game) -> list[str]:
    if game.flag is None:
        task = _("Visit every square exactly once.")
    else:
        text = _("Visit every square exactly once, and end on the flag at **{flag}**.")
        task = text.format(flag=game.board.name(game.flag))
    return [task, _("Move the knight with the buttons below.")]


def _progress(game: Game) -> str:
    text = _("The knight is on {square} and has visited {visited} of {area} squares.")
    return text.format(square=game.board.name(game.path[-1]), visited=len(game.path), area=game.board.area)


def _stuck(game: Game) -> str:
    text = _("**Stuck** on {square}, after {visited} of {area} squares. Undo, or ask for a hint.")
    return text.format(square=game.board.name(game.path[-1]), visited=len(game.path), area=game.board.area)


def _alt_text(game: Game) -> str:
    text = _progress(game)
    if game.flag is not None:
        text += " " + _("The flag is on {flag}.").format(flag=game.board.name(game.flag))
    return holes.alt_text(text, game.board)


def _hint(game: Game, advice: Advice) -> str:
    """Gives the reason for the advice, and says how far to go back if no tour goes on from here."""
    square = game.board.name(advice.square)
    moves_back = len(game.path) - advice.kept
    if advice.explanation:
        ringed = _first_few(game, advice.explanation.squares)
        why = _(_EXPLANATIONS[advice.explanation.why]).format(square=square, ringed=ringed)
    elif not moves_back:
        why = _("**{square}** still leads to a tour.").format(square=square)
    elif advice.certain:
        why = _("No tour goes on from here.")
    else:
        why = _("I can't tell if a tour goes on from here.")
    if not moves_back:
        return f"💡 {why}"
    text = _("Go back {moves} to **{square}**, in the gold ring.")
    way_back = text.format(moves=formatting.moves(moves_back), square=square)
    space = "" if why.endswith("。") else " "  # Chinese has no space between sentences
    return f"💡 {why}{space}{way_back}"


def _first_few(game: Game, squares: Sequence[Square]) -> str:
    names = _(", ").join(game.board.name(square) for square in squares[:_MOST_NAMED])
    return f"{names} …" if len(squares) > _MOST_NAMED else names


def _solved(game: Game, hints: int) -> list[str]:
    text = _("**Solved!** All {area} squares, with {hints}.")
    return [
        text.format(area=game.board.area, hints=formatting.hints(hints)),
        _("That was the last level. Well ridden!") if game.level == levels.NUMBERS[-1] else "",
        closing(Tour(game.board, game.path).closed),
    ]


def _given_up(game: Game, advice: Advice) -> list[str]:
    if advice.kept == 1:
        text = _("Given up. Here is a tour.")
    else:
        last_kept = game.board.name(game.path[advice.kept - 1])
        text = _("Given up. Here is a tour that keeps your route as far as {square}.").format(square=last_kept)
    return [text, closing(advice.tour.closed)]


def _levels_solved(solved: Sequence[int]) -> str | None:
    """Runs of levels are joined, as in 1–4, 25."""
    if not solved:
        return None
    firsts = [level for level in solved if level - 1 not in solved]
    lasts = [level for level in solved if level + 1 not in solved]
    runs = [str(first) if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True)]
    return _("Levels solved: {levels}").format(levels=", ".join(runs))
