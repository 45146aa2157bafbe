"""Coloured queens on Discord, for a channel, a person, a race and the daily puzzle alike."""

from enum import Enum

from bot.chat.call import Call
from bot.chat.reply import Reply, Row, Tone, Upload
from bot.formatting import square_list
from bot.games import placing
from bot.games.colours import buttons, job, words
from bot.games.keypad import Keypad, Mode
from bot.games.match import Match, Order
from bot.games.queens.request import NewGame
from bot.games.scene import Scene
from bot.games.words import solved
from bot.i18n import _, gettext_noop
from bot.store.formats import Format
from bot.workers import Lane
from solvers.colours.deduction import needs_a_guess
from solvers.colours.game import Cross, CrossFault, Erase, Game, Hint, Move, Note
from solvers.colours.generation import GENERATED_DIFFICULTIES, GENERATED_SIZES, difficulty
from solvers.colours.puzzle import UnitKind

_FAULTS: dict[Enum, str] = {
    CrossFault.CROSSED: gettext_noop("That square is crossed out already."),
    CrossFault.UNCROSSED: gettext_noop("That cross has been erased already."),
    CrossFault.APART: gettext_noop("That colour has no square there."),
    CrossFault.NOTHING_NEW: gettext_noop("Those squares are crossed out already."),
}


class Colours(placing.PlacingQueens[Game]):
    name = "colours"
    stored = Format(Game, lambda game: bool(game.answer))

    async def draw(self, call: Call, scene: Scene[Game]) -> Reply:
        match = scene.match
        game = match.game
        picture = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted)
        if match.is_over:
            upload = Upload("colours.png", picture.data, words.alt_text(game.puzzle, game.answer))
            ending = solved(match) if match.is_won else _("Given up. Here is the answer.")
            tone = Tone.SUCCESS if match.is_won else Tone.PLAIN
            return Reply(words.title(game), [], upload, tone=tone, status=[ending])

        return Reply(
            title=words.title(game),
            lines=[*words.troubles(game), placing.count_placed(game)],
            upload=Upload("colours.png", picture.data, words.alt_text(game.puzzle, game.placed, sorted(game.free))),
            rows=buttons.rows(scene, picture.hint),
            tone=Tone.SETBACK if game.clashes else Tone.PLAIN,
            status=_status(scene, picture.hint),
        )

    def follow(self, match: Match[Game], keypad: Keypad) -> Keypad:
        """After a hint, the keypad is ready to do what it says. After a queen, it goes to the next empty row."""
        game = match.game
        advised = game.hint().move if match.hinted else None
        if advised:
            mode = Mode.MARK if isinstance(advised, Erase) else Mode.PLAY
            return Keypad(advised.squares[0] // game.size, mode)
        action = match.last_action
        mode = Mode.MARK if keypad.mode is Mode.MARK else Mode.PLAY  # marking lasts until Done is tapped
        if isinstance(action, Cross | Erase):
            return Keypad(action.squares[-1] // game.size, mode)
        if isinstance(action, Note):
            line = action.lines[0]
            return Keypad(line.index if line.kind is UnitKind.RANK else keypad.rank, mode)
        return Keypad(placing.next_rank(match), mode)

    def more_buttons(self, scene: Scene[Game]) -> Row:
        return [scene.order(Order.REDO), scene.switch(_("Mark"), Mode.MARK)]

    def after_hint(self, game: Game) -> Game:
        return game.after_hint()

    def request(self, game: Game) -> NewGame:
        """The request keeps the grade, unless somebody brought a board of a size or a grade that we do not make."""
        if game.size not in GENERATED_SIZES:
            return NewGame.coloured(game.size)
        grade = difficulty(game.puzzle)
        return NewGame.coloured(game.size, grade=grade if grade in GENERATED_DIFFICULTIES else None)

    def rules(self, game: Game) -> list[str]:
        guess = _("This board may need a guess, since the rules behind my hints do not solve it.")
        crosses = _("× marks a square that is ruled out. A queen crosses out her row, column, colour and neighbours.")
        notes = _(
            "**Note** records a deduction such as “row 3's queen is blue”. Tap Note, then the row or column, then the "
            "colour. The rest of that row and the rest of blue are crossed out. For “these two rows hold these two "
            "colours”, tap both rows first. I do not check a note."
        )
        return [
            *_introduction(game),
            _("Queens may not touch even at a corner, but they may share a long diagonal."),
            guess if needs_a_guess(game.puzzle) else _("No guess is needed."),
            words.split_key(game.puzzle),
            f"\n{crosses}",
            f"\n{notes}",
            _("**Mark** crosses out single squares. It is under **More**."),
            placing.how_to_type(),
        ]

    def describe(self, game: Game, move: Move, name: str) -> str:
        if isinstance(move, Note):
            return _("{name} noted: {move}.").format(name=name, move=words.note(game.puzzle, move))
        if isinstance(move, Cross):
            return _("{name} crossed out {move}.").format(name=name, move=square_list(game.board, move.squares))
        if isinstance(move, Erase):
            return _("{name} erased the cross on {move}.").format(name=name, move=square_list(game.board, move.squares))
        return super().describe(game, move, name)

    def label(self, game: Game, move: Move) -> str:
        if isinstance(move, Note):
            return _("the note {note}").format(note=words.note(game.puzzle, move))
        if isinstance(move, Cross):
            return _("the cross on {squares}").format(squares=square_list(game.board, move.squares))
        if isinstance(move, Erase):
            return _("erasing the cross on {squares}").format(squares=square_list(game.board, move.squares))
        return super().label(game, move)

    def why_not(self, game: Game, fault: Enum) -> str:
        return _(_FAULTS[fault]) if fault in _FAULTS else super().why_not(game, fault)


COLOURS = Colours()


def _status(scene: Scene[Game], hint: Hint | None) -> list[str]:
    """Everybody sees the message's mode, so it is explained for as long as it lasts."""
    game = scene.match.game
    if scene.keypad.mode is Mode.NOTE:
        return words.note_prompt(game.puzzle, scene.keypad.lines)
    advice = words.hint(game, hint) if hint else []
    if scene.keypad.mode is Mode.MARK:
        return [*advice, _("✏️ A tap makes or erases a cross.")]
    if not hint and scene.needs_introduction:
        return [*_introduction(game), words.split_key(game.puzzle)]
    return advice


def _introduction(game: Game) -> list[str]:
    """The rule and how to play, in the three lines that a phone has room for."""
    rule = _("Put **one queen in each row, column and colour**. No two may touch.")
    if game.size > placing.MOST_UNFOLDED:
        return [rule, _("Tap a square, or **…** for more rows.")]
    return [rule, _("Tap a row's button, then a square's.")]
