"""/check: a verdict on what somebody's own program printed."""

import aiohttp
import discord
from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Dialog, Reply, Tone, Upload
from bot.check import job, words
from bot.check.job import Checked, Graded
from bot.check.job.judging import Attacking, InHole, Misnumbered, Right, Unfinished
from bot.check.reading import PuzzleKind, split_puzzle
from bot.check.words import grading as grading_words
from bot.errors import Refusal
from bot.games.colours import words as colours_words
from bot.i18n import _, gettext_noop
from bot.queens import words as queens_words
from bot.tour import words as tour_words
from bot.tour.words import holes
from bot.workers import Lane
from render.queens import shows_pieces
from solvers.knight import Tour
from solvers.knight.checking import Flaw

_MOST_BYTES = 1 << 20


@app_commands.command(
    description=gettext_noop(
        "Check the tour or the queens that your own program printed, or a colours puzzle that you made"
    )
)
@app_commands.describe(
    answer=gettext_noop("What it printed. Leave this empty to paste several lines"),
    file=gettext_noop("Or a text file with what it printed, up to 1 MB"),
)
@answered("/check 2 4 1 3", private=True)
async def check(call: Call, answer: str = "", file: discord.Attachment | None = None) -> Reply | Dialog:
    puzzle, rest = split_puzzle(answer)
    if not file and not rest.strip():
        return await _ask(call, puzzle or "")
    return await _judge(call, answer, await _download(file) if file else b"")


async def _ask(call: Call, puzzle: str) -> Dialog:
    return Dialog(_("Check an answer"), _("What your program printed"), pasted.id(puzzle, ""), several_lines=True)


ask = control("check.ask")(_ask)


@control("check.text", in_place=False, private=True)
async def pasted(call: Call, puzzle: str, text: str) -> Reply:
    return await _judge(call, f"{puzzle} {text}" if puzzle else text, b"")


async def _download(file: discord.Attachment) -> bytes:
    if file.size > _MOST_BYTES:
        raise Refusal(_("That file is over 1 MB. To check a larger file, run knightqueen check in a terminal."))
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(_("Discord did not give me that file. Please attach it again.")) from None


async def _judge(call: Call, typed: str, file: bytes) -> Reply:
    checked = await call.run(Lane.LONG, job.check, typed, file, call.locale)
    return _grading(checked) if isinstance(checked, Graded) else _verdict(checked)


def _grading(graded: Graded) -> Reply:
    shown = graded.shown
    title, lines = f"{grading_words.subject(shown)} · {grading_words.judgement(shown)}", grading_words.finding(shown)
    if len(graded.gradings) > 1:
        lines = [grading_words.which_of_several(shown), f"**{title}**", *lines]
        title = grading_words.summary(graded.gradings)
    picture = Upload("check.png", graded.data, colours_words.alt_text(shown.coloured_board.puzzle))
    tone = Tone.SUCCESS if shown.needs_no_guess else Tone.NOTICE if shown.is_valid else Tone.SETBACK
    return _reply(title, lines, picture, tone, [grading_words.how_read(), *grading_words.legend(shown)])


def _verdict(checked: Checked) -> Reply:
    answer, verdict, tally = checked.answer, checked.verdict, checked.tally
    title, lines = f"{words.subject(answer)} · {words.judgement(verdict)}", words.finding(answer, verdict)
    alt = f"{title}\n{lines[0]}"
    if tally.count > 1:
        title = _("{right:,} of {count:,} answers are right")
        if tally.repeated:
            title = _("{right:,} of {count:,} answers are right and different")
        title = title.format(right=tally.right - tally.repeated, count=tally.count)
        shown = _("Here is the first.") if tally.right == tally.count else words.first_not_right(checked.place, answer)
        lines = [*words.summary(tally, answer), f"\n{shown}", f"**{words.subject(answer)}**", *lines]
    elif answer.puzzle is PuzzleKind.QUEENS:
        alt = queens_words.alt_text(answer.board.files, answer.squares)
    picture = Upload("check.png", checked.data, alt)
    return _reply(title, lines, picture, _tone(checked), [words.how_read(answer), *_key(checked)])


def _reply(title: str, lines: list[str], picture: Upload, tone: Tone, notes: list[str]) -> Reply:
    rows = [[Button(_("Check another"), ask.id(""))]]
    return Reply(title, lines, picture, rows, tone, "\n".join(filter(None, notes)), private=True)


def _tone(checked: Checked) -> Tone:
    if not isinstance(checked.verdict, Right | Unfinished):
        return Tone.SETBACK
    is_lacking = isinstance(checked.verdict, Unfinished) or checked.tally.repeated or checked.tally.first_missing
    return Tone.NOTICE if is_lacking else Tone.SUCCESS


def _key(checked: Checked) -> list[str]:
    answer, part = checked.answer, tour_words.part_shown(checked.window) if checked.window else ""
    part = f"{holes.legend(answer.board)} {part}".strip()
    dots = "" if shows_pieces(answer.board.files) else _("Each dot is a queen.")
    match checked.verdict:
        case Flaw():
            return [_("The thick red line and ! mark that move. Any later steps are grey."), part]
        case Misnumbered():
            return [_("The ! marks where the numbers go wrong. Any later steps are grey."), part]
        case InHole():
            return [_("The ! marks that step. Any later steps are grey."), part]
        case Attacking():
            return [_("The ! marks the first queens that attack each other."), dots]
        case _ if answer.puzzle is PuzzleKind.QUEENS:
            return [dots]
        case Right():
            return tour_words.tour_legend(answer.board, Tour(answer.board, answer.squares).closed)
    return [_("The numbers give the order of the squares."), part]
