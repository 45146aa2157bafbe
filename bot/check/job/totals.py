"""The totals that an output prints beside its answers, and whether they can be true."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.check.job.no_answer import lines_about
from bot.check.request import QueensTask, Task
from bot.reading import Answer, PuzzleKind
from bot.reading.rows import plain_lines
from solvers.queens import numbering

_NUMBER = r"(\d{1,18}+(?:,\d{3}){0,6}+)"
_KINDS = r"(?:(?:total|valid|possible|different|distinct|unique) ){0,2}"
_FOR_SIZE = r"(?: (?:for|to|on) \D{0,12}\d.{0,20}?(?=:| is))"  # for 8 queens
# No unit follows the number, and no more of a list.
_IS_NUMBER = rf"""["']? ?(?:[:=为為是]|is)? *+{_NUMBER}(?! ?(?!in\b)\w|[.,:] ?\d)"""
_OF_SOLUTIONS = re.compile(
    "|".join(
        [
            rf"(?<![\w.,=×])(?<![=x×] ){_NUMBER} {_KINDS}(?:solution|tour)\(?s",  # 92 solutions, but not n=8 solutions
            rf"(?:solutions|tours|solution[ _]count)(?: found)?{_FOR_SIZE}?{_IS_NUMBER}",  # solutions found: 92
            rf"(?<![\d第])(?<!第 ){_NUMBER} ?[个個种種组組](?:解|方案|[摆擺]法)",  # 92 个解, but 第 92 个解 is the 92nd
            rf"(?:解|方案)的?[个個总總]?[数數]量?{_IS_NUMBER}",  # 解的个数：92
        ]
    )
)
# A word before it says what it counts, as in "Node count: 2057".
_OF_ANYTHING = re.compile(rf"(?<![a-z] )\b(?:total(?: count| found)?|count|[总總][数數计計]){_IS_NUMBER}")
_DISTINCT = re.compile("distinct|unique|fundamental|本[质質]|[独獨]立")
# Any other word may change what is counted, as it does in "Checked 40320 solutions".
_WORD = re.compile(r"[a-z]+|[^\W\d_]")
_PLAIN_WORDS = {
    *("total", "count", "number", "solution", "solutions", "found", "queens", "n", "s"),
    *("the", "there", "is", "are", "were", "of", "in", "for"),
    *"一共总總有找到个個种種组組解方案的数數量计計为為是皇后",
}
_MARGIN = 200  # characters at each end of a line. A longer line has answers in the middle


class Total(NamedTuple):
    number: int
    line: int
    is_certain: bool = False  # whether it can only be meant as the number of answers
    may_be_distinct: bool = False  # whether it may leave out turned and mirrored copies


def false_total(text: str, answers: Sequence[Answer], task: Task | None) -> Total | None:
    """A program may count the answers that it printed, or all the solutions that there are."""
    board = answers[0].board
    if any(answer.board != board for answer in answers):
        return None
    is_counted = answers[0].puzzle is PuzzleKind.QUEENS and board.files <= numbering.LARGEST_COUNTED
    if isinstance(task, QueensTask) and task.given and not task.wants_all:
        is_counted = False
    totals = list(_totals(text, answers))
    for total in totals:
        is_true = total.number >= len(answers)
        if is_counted:
            is_true = total.number in (len(answers), numbering.count(board.files))
            is_true |= total.may_be_distinct and total.number == numbering.distinct(board.files)
        if not is_true:
            return total if len(totals) == 1 else Total(total.number, total.line)
    return None


def _totals(text: str, answers: Sequence[Answer]) -> Iterator[Total]:
    """Those before and after the answers. One between them is a running count."""
    first, last = answers[0].line, max(answers[-1].lines)
    outside = [
        (number, _margins(line).lower())
        for number, line in enumerate(plain_lines(text.rstrip()), 1)
        if number <= first or number >= last
    ]
    is_list = len(answers) > 1  # beside a lone answer, a total that has no noun usually counts steps
    for number, line in lines_about(answers[0].board, outside):
        of_solutions = _OF_SOLUTIONS.search(line)
        found = of_solutions or (_OF_ANYTHING.search(line) if is_list else None)
        if not found:
            continue
        stated = int(found[found.lastindex or 0].replace(",", ""))
        if number <= first < last and stated <= 1:  # a running count begins so
            continue
        # A search cannot have taken fewer steps than it has answers.
        counts_answers = bool(of_solutions) or stated < len(answers)
        is_plain = _PLAIN_WORDS.issuperset(_WORD.findall(line))
        yield Total(stated, number, counts_answers and is_plain, bool(_DISTINCT.search(line)))
    number, line = outside[-1]
    if is_list and number > last and _is_short_number(line) and not _is_short_number(outside[-2][1]):
        yield Total(int(line.strip()), number)


def _margins(line: str) -> str:
    return line if len(line) <= 2 * _MARGIN else f"{line[:_MARGIN]} … {line[-_MARGIN:]}"


def _is_short_number(line: str) -> bool:
    """A longer one could be a row of columns, such as 2413, and so could several on lines of their own."""
    digits = line.strip()
    return digits.isdecimal() and len(digits) <= 3
