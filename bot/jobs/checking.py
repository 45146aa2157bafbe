"""From what a program printed to its verdict and picture."""

from dataclasses import dataclass

from charset_normalizer import from_bytes

from bot.answers import Answer, Design, Puzzle, read_any, split_puzzle
from bot.errors import Refusal
from bot.i18n import _, speaking
from bot.jobs.appraising import Appraisal, appraise, chief_appraisal, draw
from bot.jobs.judging import Attacking, InHole, Misnumbered, Right, Tally, Verdict, chief_of, judge_all, tally
from render.faults import fault_window, path_fault_png, queens_fault_png
from render.queens import Position, queens_png
from render.tour import tour_png
from render.window import Window
from solvers.knight import Tour
from solvers.knight.checking import Flaw

LARGEST_IN_CHAT = 200


@dataclass(frozen=True)
class Checked:
    answer: Answer  # the first that is not right, or else the first
    place: int  # its place among them all, from 1
    verdict: Verdict
    tally: Tally
    window: Window | None  # where the picture is of a path that is no tour
    data: bytes


@dataclass(frozen=True)
class Appraised:
    every: list[Appraisal]
    chief: Appraisal
    data: bytes


def text_of(data: bytes) -> str:
    """UTF-16 is what PowerShell writes, and GBK what a Chinese console does. Boards look like noise to a detector."""
    if (match := from_bytes(data, threshold=1, cp_isolation=["utf_8", "utf_16", "gb18030"]).best()) is None:
        raise Refusal(_("That file is not text in UTF-8, UTF-16 or GBK."))
    return str(match)


def check(typed: str, file: bytes, locale: str) -> Checked | Appraised:
    with speaking(locale):
        puzzle, text = split_puzzle("\n".join(filter(None, [typed, text_of(file)])))
        answers, designs = read_any(text.removeprefix("\n"), puzzle)
        if designs:
            return _appraised(designs)
        if (side := max(max(answer.board.sides) for answer in answers)) > LARGEST_IN_CHAT:
            cause = _("That needs a board with a side of {side:,}. In chat I check sides up to {most}.")
            raise Refusal(cause.format(side=side, most=LARGEST_IN_CHAT))
    verdicts = judge_all(answers)
    chief = chief_of(verdicts)
    answer, verdict = answers[chief], verdicts[chief]
    return Checked(answer, chief + 1, verdict, tally(answers, verdicts), *_draw(answer, verdict))


def _appraised(designs: list[Design]) -> Appraised:
    every = list(map(appraise, designs))
    chief = chief_appraisal(every)
    return Appraised(every, chief, draw(chief))


def _draw(answer: Answer, verdict: Verdict) -> tuple[Window | None, bytes]:
    board, squares = answer.board, answer.squares
    if isinstance(verdict, Attacking):
        return None, queens_fault_png(board.files, squares, verdict.conflicts[0].earlier, verdict.conflicts[0].later)
    if answer.puzzle is Puzzle.QUEENS:
        return None, queens_png(Position(board.files, squares))
    if isinstance(verdict, Right):
        return None, tour_png(Tour(board, squares))

    sound = verdict.index if isinstance(verdict, Flaw | Misnumbered | InHole) else len(squares)
    blamed, joined = _blamed(verdict)
    window = fault_window(board, squares[min(sound, len(squares) - 1)])
    steps = answer.steps or range(1, len(squares) + 1)
    return window, path_fault_png(window, squares, steps, sound, blamed, joined)


def _blamed(verdict: Verdict) -> tuple[list[int], bool]:
    """The indexes of the squares at fault, and whether the knight went from one to the other."""
    match verdict:
        case Flaw(_kind, index):
            return [index - 1, index], True
        case Misnumbered(index, twice):
            return [index, index + 1] if twice else [index], False
        case InHole(index):
            return [index], False
    return [], False
