"""A game of coloured queens as a picture and buttons, for a channel, a person and the daily puzzle alike."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.games.colours import job, words
from bot.games.command.scene import Display, Scene, with_keypad
from bot.games.kinds import COLOURS, QUEENS_SLOT
from bot.games.match import CommonAction, parse_action
from bot.games.play import StartRequest, under_way
from bot.games.seats import Keypad, Mode, PickColumn, PickRow, SwitchMode
from bot.games.words import short_name
from bot.i18n import _
from bot.store.games import GameKey
from bot.workers import Lane
from solvers.board import Square, file_name
from solvers.colours import generate
from solvers.colours.game import Game, Hint
from solvers.colours.puzzle import Unit, UnitKind
from solvers.play import Stage


async def set_up(call: Call, key: GameKey, size: int) -> StartRequest[Game]:
    """Making a puzzle can take seconds. Somebody who only joins the game under way need not wait for one."""
    match = await call.database.run(under_way, QUEENS_SLOT, key)
    if match and match.kind is COLOURS and match.game.size == size:
        return StartRequest(call.id, COLOURS, match.game.opening())
    return StartRequest(call.id, COLOURS, Game(await call.run(Lane.LONG, generate, size, call.id)))


async def _draw(call: Call, scene: Scene[Game]) -> Reply:
    match, game = scene.match, scene.match.game
    rendered = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted)
    board = Reply(words.title(game), [], Upload("colours.png", rendered.data, _alt_text(game)))
    if match.over:
        tone = Tone.SUCCESS if game.stage is Stage.SOLVED else Tone.PLAIN
        return replace(board, status=[words.ending(game, match.moves, match.hints)], tone=tone)

    hint, keypad = rendered.hint, scene.keypad
    hinted = hint.move.squares[0] if hint and hint.move else None
    board = with_keypad(board, scene, _styles(game, keypad), hinted)
    rows = [[_for_mode(button, scene) for button in row] for row in board.rows]
    tone = Tone.SETBACK if game.clashes else Tone.PLAIN
    return replace(
        board, lines=words.position(game), status=_status(scene, hint), rows=[*rows, _last_row(scene)], tone=tone
    )


def _status(scene: Scene[Game], hint: Hint | None) -> list[str]:
    """How to go on in the mode that was just chosen, or else the hint or the rule."""
    game = scene.match.game
    if scene.keypad.mode is Mode.NOTE or (isinstance(scene.played.event, SwitchMode) and not hint):
        who = "" if scene.key.personal else short_name(scene.players[0].name)
        return words.prompt(game.puzzle, scene.keypad, who, scene.is_crowded)
    if hint:
        return words.hint(game, hint)
    return [*words.opening(game), words.split_key(game.puzzle)] if scene.opens else []


def _styles(game: Game, keypad: Keypad) -> dict[Square, ButtonStyle]:
    """They give away nothing that the picture does not show. Green means "place a queen here", so only in that mode."""
    clashing = [queen for clash in game.clashes for queen in (clash.earlier, clash.later)]
    free = dict.fromkeys(game.free if keypad.mode is Mode.PLACE else (), ButtonStyle.success)
    return free | dict.fromkeys(game.placed, ButtonStyle.primary) | dict.fromkeys(clashing, ButtonStyle.danger)


def _for_mode(button: Button, scene: Scene[Game]) -> Button:
    """A row's or a column's button, showing what it does for someone who is marking or making a note."""
    game, keypad = scene.match.game, scene.keypad
    match parse_action(game, button.custom_id.rpartition(":")[2]):
        case PickRow(rank):
            line, name = Unit(UnitKind.RANK, rank), str(rank + 1)
        case PickColumn(file):
            line, name = Unit(UnitKind.FILE, file), file_name(file)
        case _:
            return button
    notes = [seat.keypad for seat in scene.players if seat.keypad and seat.keypad.lines]
    is_colour, colour = any(note.lines[0].kind is not line.kind for note in notes), Unit(UnitKind.COLOUR, line.index)
    swatch = words.swatch(game.puzzle, line.index)
    if scene.is_crowded:
        return replace(button, label=name + swatch) if is_colour else button
    if keypad.mode is Mode.NOTE and not is_colour:
        return Button(name, button.custom_id, _lit_if(line in keypad.lines))
    if keypad.mode is Mode.NOTE:
        # On a shared board the button must stay on, since somebody else may want its row or column.
        fits = any({*game.puzzle.squares(each)} & {*game.puzzle.squares(colour)} for each in keypad.lines)
        style = _lit_if(colour in keypad.colours)
        return Button(swatch, button.custom_id, style, fits or not scene.key.personal)
    square = game.board.square(line.index, keypad.rank)
    if keypad.mode is Mode.MARK and line.kind is UnitKind.FILE and square not in {*game.free, *game.placed}:
        return replace(button, label=f"×{button.label}" if len(button.label) < 3 else f"×{name}")
    return button


def _lit_if(is_chosen: bool) -> ButtonStyle:
    return ButtonStyle.primary if is_chosen else ButtonStyle.secondary


def _last_row(scene: Scene[Game]) -> Row:
    """A phone has room for only one button about modes. On a private board, Mark can borrow the place of Hint."""

    def switch(label: str, mode: Mode) -> Button:
        return Button(label, scene.stable_id(SwitchMode(mode)))

    # A hint changes the position here, so two people who ask at once must not get two.
    hint = scene.button(CommonAction.HINT, scene.match.version)
    match Mode.PLACE if scene.is_crowded else scene.keypad.mode:
        case Mode.PLACE:
            return scene.last_row(hint, switch(_("Note"), Mode.NOTE))
        case Mode.NOTE:
            return scene.last_row(
                switch(_("Mark"), Mode.MARK) if scene.key.personal else hint, switch(_("Cancel"), Mode.PLACE)
            )
        case Mode.MARK:
            return scene.last_row(hint, replace(switch(_("Done"), Mode.PLACE), style=ButtonStyle.primary))


def _more(scene: Scene[Game]) -> Row:
    return [scene.button(CommonAction.REDO, "any"), Button(_("Mark"), scene.stable_id(SwitchMode(Mode.MARK)))]


def _alt_text(game: Game) -> str:
    if game.stage is Stage.PLAYING:
        return words.alt_text(game.puzzle, game.placed, sorted(game.free))
    return words.alt_text(game.puzzle, game.answer)


DISPLAY = Display(words.WORDING, _draw, _more)
