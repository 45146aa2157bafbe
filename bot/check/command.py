"""/check and Check this: a verdict on what somebody's program printed, or on a coloured board that they bring."""

from dataclasses import replace
from typing import Annotated, Literal

import aiohttp
import discord
from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.refusals import notice, refused
from bot.chat.reply import (
    LONGEST_ID,
    LONGEST_IN_DIALOG,
    LONGEST_IN_OPTION,
    Button,
    Dialog,
    FileField,
    Reply,
    TextField,
    Tone,
    Upload,
)
from bot.check import images, posted, words
from bot.check.job import pictures
from bot.check.job.decoding import picture_format
from bot.check.job.grading import Grading, grading_to_show
from bot.check.job.judging import InHole, Misnumbered
from bot.check.job.pictures import Picture
from bot.check.job.report import Graded, Judged, Mark, Report
from bot.check.request import Assignment, BadAssignment, read_assignment
from bot.check.words import grading as grading_words
from bot.check.words.assignment import asked_for
from bot.contest import race
from bot.contest.puzzles import contest_at_stake
from bot.contest.results import play_button
from bot.errors import Refusal
from bot.formatting import board_name, escape
from bot.games import command as games
from bot.games.colours import boards
from bot.games.colours import words as colours_words
from bot.games.colours.kind import COLOURS
from bot.i18n import _, gettext_noop
from bot.queens.words import dots_legend
from bot.reading import NoAnswer, PuzzleKind, split_puzzle
from bot.store.matches import Family
from bot.tour.words import holes
from bot.workers import Lane
from solvers.knight.checking import Flaw
from solvers.queens.conflicts import Conflict

BoardToPlay = Annotated[str, Field(pattern="^board [0-9a-f]{16} private$")]

_ASSIGNMENT_EXAMPLE = gettext_noop("tour 8 from d6 closed")
_MOST_BYTES = 1 << 20
_LARGE_BYTES = 64 << 10  # a larger file may take seconds, so it waits in a lane where it holds up no small one
_LONGEST_EXPECT = 1000
_LONGEST_ALT = 1024
_TRIMMED = 10  # Discord may trim white space from the ends of a text, so one that was cut off can arrive a little short
_FENCE = "```"


@app_commands.command(
    description=gettext_noop("Check your program's tour or queens, or a coloured board. Send it alone to open a box")
)
@app_commands.describe(
    answer=gettext_noop("What it printed, on one line. Pick this option before you type"),
    file=gettext_noop("Or a text file with what it printed, or a screenshot of a coloured board"),
    expect=gettext_noop("What was asked for, such as: tour 8 from d6 closed, or queens 8 all"),
)
@answered(private=True)
async def check(
    call: Call,
    answer: str = "",
    file: discord.Attachment | None = None,
    expect: app_commands.Range[str, None, _LONGEST_EXPECT] = "",
) -> Reply | Dialog:
    puzzle, rest = split_puzzle(answer)
    try:
        if not file and not rest.strip():
            _assignment(expect)  # refuse it now, before the person has pasted anything
            return _box(puzzle or "", expect)
        _refuse_if_cut_off(answer, LONGEST_IN_OPTION)
        return await _judge(call, answer, file, expect)
    except Refusal as refusal:
        return _offer_box(refusal, expect, answer)


@app_commands.context_menu(name=gettext_noop("Check this"))
@answered(private=True)
async def check_this(call: Call, message: discord.Message) -> Reply:
    try:
        return await _judge_message(call, message)
    except Refusal as refusal:
        return _offer_box(refusal, "")


@control("check.ask")
async def ask(call: Call, expect: str) -> Dialog:
    """If the last paste was refused for its assignment, the pressed message holds it, since we store no text."""
    _before, _fence, kept = call.message_text.partition(f"{_FENCE}\n")
    return replace(_box("", expect), value=kept.removesuffix(f"\n{_FENCE}"))


@control("check.text", in_place=False, private=True)
async def pasted(
    call: Call, puzzle: PuzzleKind | Literal[""], text: str, *, file: discord.Attachment | None = None, expect: str = ""
) -> Reply:
    try:
        if not file and not text.strip():
            raise Refusal(_("The box was empty. Paste what your program printed, or attach a file."))
        _refuse_if_cut_off(text, LONGEST_IN_DIALOG)
        return await _judge(call, text, file, expect, puzzle or None)
    except Refusal as refusal:
        return _offer_box(refusal, expect, text)


@control("queens.open", in_place=False, private=True)
async def play_board(call: Call, board: BoardToPlay) -> Reply:
    """`Play it`. This id is the only way to its stored board, so neither its name nor its form may change."""
    _board, key, _private = board.split()
    game = await call.database.run(boards.load, call.user_id, key)
    owner = games.owner_of(call, private=True)
    match = await games.under_way(call, owner, Family.QUEENS)
    if match and match.game.opening() == game:
        return await games.resume(call, match.id)
    return await games.start(call, owner, COLOURS, game)


@control("race.start", in_place=False)
async def race_on_board(call: Call, key: str) -> Reply:
    return await race.start(call, await call.database.run(boards.load, call.user_id, key))


def _box(puzzle: PuzzleKind | Literal[""], expect: str) -> Dialog:
    fields = (
        FileField("file", _("Or a text file, or a board's screenshot")),
        TextField("expect", _("What was asked for (optional)"), _(_ASSIGNMENT_EXAMPLE), expect, _LONGEST_EXPECT),
    )
    label = _("What your program printed, or a board")
    return Dialog(_("Check an answer"), label, pasted.id(puzzle, ""), several_lines=True, extra_fields=fields)


def _box_button(label: str, expect: str) -> Button:
    """The box that it opens has `expect` filled in, unless that is too long for an id."""
    fits = len(ask.id(expect)) <= LONGEST_ID
    return Button(label, ask.id(expect if fits else ""))


def _offer_box(refusal: Refusal, expect: str, text: str = "") -> Reply:
    """If only the assignment is at fault, the reply holds the text, so that `ask` can put it back in the box."""
    if isinstance(refusal, BadAssignment) and text.strip() and len(text) <= LONGEST_IN_DIALOG:
        kept = f"{_FENCE}\n{text.replace('`', ' ')}\n{_FENCE}"
        rows = [[_box_button(_("Change the assignment"), expect)]]
        return replace(notice(kept), status=[escape(str(refusal))], rows=rows)
    rows = [[_box_button(_("Paste or attach an answer"), expect)]]
    return replace(refused(refusal, _example_for(refusal)), rows=rows)


def _example_for(refusal: Refusal) -> str:
    if isinstance(refusal, BadAssignment):
        return f"/check expect:{_(_ASSIGNMENT_EXAMPLE)}"
    if type(refusal) is NoAnswer:
        return "/check answer:2 4 1 3"
    return ""  # any other refusal names a cause that an example would not mend


def _refuse_if_cut_off(text: str, most: int) -> None:
    """Discord cuts a long text without a word. Its apps count in UTF-16, where an emoji takes two places."""
    if len(text.encode("utf-16-le", "replace")) // 2 > most - _TRIMMED:
        cause = _("That was cut off. Attach a file instead, because Discord takes only {most:,} characters there.")
        raise Refusal(cause.format(most=most))


async def _judge_message(call: Call, message: discord.Message) -> Reply:
    if message.embeds and message.author == call.tree.client.user:  # every reply of ours is an embed
        raise Refusal(_("That message is one of mine. Pick one with a program's output or a screenshot of a board."))
    source = message.message_snapshots[0] if message.message_snapshots else message  # a forward holds a snapshot
    screenshots = [file for file in source.attachments if _has_type(file, "image/")]
    files = [file for file in source.attachments if file not in screenshots and not _has_type(file, "video/")]
    outputs = [file for file in files if posted.may_be_output(file.filename)]
    code = posted.code_in(source.content)
    if outputs:
        return await _judge(call, file=_only(outputs))
    if files and not code:
        return await _judge(call, file=_only(files))
    if code.strip():
        return await _judge(call, code)
    if screenshots:
        return await _judge(call, file=_only(screenshots))
    try:
        return await _judge(call, posted.as_shown(source.content))
    except NoAnswer:
        if "://" in source.content:
            raise Refusal(_("I don't open links. Attach the picture or the file itself.")) from None
        raise


def _only(files: list[discord.Attachment]) -> discord.Attachment:
    if len(files) > 1:
        raise Refusal(_("That message has several files, and I check one at a time."))
    return files[0]


def _has_type(file: discord.Attachment, kind: str) -> bool:
    return (file.content_type or "").startswith(kind)


async def _download(file: discord.Attachment) -> bytes:
    if _has_type(file, "image/"):
        images.refuse_if_too_large(file.size)
    elif file.size > _MOST_BYTES:
        raise Refusal(_("That file is over 1 MB. To check a larger file, run knightqueen check in a terminal."))
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(_("Discord did not give me that file. Please attach it again.")) from None


def _assignment(expect: str) -> Assignment | None:
    return read_assignment(expect) if expect.strip() else None


async def _judge(
    call: Call,
    typed: str = "",
    file: discord.Attachment | None = None,
    expect: str = "",
    puzzle: PuzzleKind | None = None,
) -> Reply:
    assignment = _assignment(expect)
    named, rest = split_puzzle(typed)
    if file and rest.strip():
        raise Refusal(_("That is both a text and a file. Send one of them."))
    data = await _download(file) if file else b""
    if file and (picture_format(data) or _has_type(file, "image/")):
        if assignment:
            raise Refusal(_("From a picture I read only a coloured board, so send it alone. Send an answer as text."))
        result, picture = await call.run(Lane.PICTURES, pictures.check_picture, data, call.locale)
    else:
        lane = Lane.SEARCH if len(data) > _LARGE_BYTES else Lane.LONG
        output = data if file else rest
        result, picture = await call.run(lane, pictures.check_output, output, puzzle or named, assignment, call.locale)

    if isinstance(result, Graded):
        reply = await _offer_to_play(call, result, picture)
    else:
        reply = _verdict(result, picture)
    return replace(reply, rows=[*reply.rows, [_box_button(_("Check another"), expect)]])


async def _offer_to_play(call: Call, graded: Graded, picture: Picture | None) -> Reply:
    shown = grading_to_show(graded.gradings)
    puzzle = shown.coloured_board.puzzle
    # The dots of a grading, or the hints of a game, would give a contest's puzzle away.
    contest = await contest_at_stake(call.database, call.run_cached, puzzle, call.user_id, call.guild_id)
    if contest and contest.day:
        lines = [_("That board is a current daily puzzle, or very like one. Play it with `/daily`.")]
        return Reply(_("A daily puzzle"), lines, rows=[[play_button()]], tone=Tone.NOTICE, private=True)
    if contest:
        lines = [_("That board is the puzzle of a race that you are in, or very like it. Finish the race first.")]
        return Reply(_("Your race's puzzle"), lines, tone=Tone.NOTICE, private=True)
    reply = _grading(graded, picture)
    if not shown.is_valid:
        return reply
    key = await call.database.run(boards.save, call.user_id, puzzle)
    buttons = [
        Button(_("Play it"), play_board.id(f"board {key} private"), ButtonStyle.primary),
        Button(_("Race friends"), race_on_board.id(key)),
    ]
    return replace(reply, status=[_("You have seen it, so a race ranks only your friends.")], rows=[buttons])


def _grading(graded: Graded, picture: Picture | None) -> Reply:
    shown = grading_to_show(graded.gradings)
    title = f"{grading_words.subject(shown)} · {grading_words.judgement(shown)}"
    lines = grading_words.finding(shown)
    if len(graded.gradings) > 1:
        lines = [grading_words.which_of_several(shown), f"**{title}**", *lines]
        title = grading_words.summary(graded.gradings)
    upload = _upload(picture, colours_words.alt_text(shown.coloured_board.puzzle))
    return _reply(title, lines, upload, _tone_of_grading(shown), _legend(shown))


def _tone_of_grading(grading: Grading) -> Tone:
    if not grading.is_valid:
        return Tone.SETBACK
    return Tone.SUCCESS if grading.needs_no_guess else Tone.NOTICE


def _legend(grading: Grading) -> list[str]:
    board = grading.coloured_board
    puzzle = board.puzzle
    if not board.line:  # it came from a picture, so it has no symbols to name
        return [grading_words.how_read(grading), colours_words.split_key(puzzle)]
    symbols = enumerate(board.symbols or puzzle.alphabet)
    names = [f"{symbol} {colours_words.colour_name(puzzle, index)}" for index, symbol in symbols]
    return [" · ".join(names), colours_words.split_key(puzzle)]


def _verdict(report: Report, picture: Picture | None) -> Reply:
    title = words.title(report)
    lines = words.details(report)
    notes = [asked_for(report.task)] if report.task else []
    notes.append(words.how_read(report))
    if picture and report.shown:
        notes += _picture_notes(report.shown, picture, is_one_of_several=report.count > 1)
    upload = _upload(picture, alt="\n".join([title, *lines[:2]]))
    return _reply(title, lines, upload, _tone_of_report(report), notes)


def _tone_of_report(report: Report) -> Tone:
    if report.mark is Mark.WRONG:
        return Tone.SETBACK
    return Tone.SUCCESS if report.mark is Mark.RIGHT and not report.is_flawed else Tone.NOTICE


def _upload(picture: Picture | None, alt: str) -> Upload | None:
    return Upload("check.png", picture.data, alt[:_LONGEST_ALT]) if picture else None


def _reply(title: str, lines: list[str], upload: Upload | None, tone: Tone, notes: list[str]) -> Reply:
    return Reply(title, lines, upload, tone=tone, footer="\n".join(filter(None, notes)), private=True)


def _picture_notes(shown: Judged, picture: Picture, is_one_of_several: bool) -> list[str]:
    """What a person could not tell from the picture itself."""
    if picture.is_of_missing:
        return [_("The picture shows the missing solution.")]
    board = shown.answer.board
    notes = []
    if is_one_of_several:
        notes.append(_("The picture shows answer {place:,}.").format(place=shown.place))
    if isinstance(shown.verdict, Flaw | Misnumbered | InHole | Conflict):
        notes.append(_("The ! marks the first fault."))
    if shown.answer.puzzle is PuzzleKind.QUEENS:
        notes.append(dots_legend(board.files))
    notes.append(holes.legend(board))
    if picture.is_close_up:
        notes.append(_("The picture shows only part of the {board} board.").format(board=board_name(board)))
    return notes
