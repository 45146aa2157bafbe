"""Outputs that hold no answer of their own: a crash, a test's report, or a claim that none exists."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from bot.check.request import Task, TourTask
from bot.errors import Refusal
from bot.i18n import _
from bot.reading import Answer
from bot.reading.rows import plain_lines
from bot.tour.request import TourRequest
from solvers.board import Board
from solvers.queens.completion import complete


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE | re.MULTILINE)


_ANSWER = r"(?:(?:solution|tour|answer|placement|arrangement|configuration|route|cycle)s?\b)"
_KIND = r"(?:(?:an?|any|such|valid|possible|feasible|complete|full|closed|open|knight(?:['’]?s)?) ){0,4}"
# 解 alone is "solution", but it also begins the words for "parse" and "decode", which error messages use.
_CHINESE_ANSWER = "(?:解(?![析释釋码碼压壓])|答案|方案|[摆擺走]法|[周巡][游遊]|[回迴]路|路[线線])"
_CHINESE_COUNTER = "[个個种種组組]"  # it stands between a number and its noun
_IS_ZERO = r" ?(?:[:=：]|is) *0\.? *$"

_SAYS_NONE = _any_of(
    rf"\b(?:no|zero) {_KIND}{_ANSWER}",  # no closed tour
    rf"(?<![\w.])0 {_KIND}{_ANSWER}",  # 0 solutions
    rf"(?:not|n['’]t|unable to|failed to) (?:find|have) {_KIND}{_ANSWER}",  # could not find a solution
    rf"{_ANSWER}.{{0,40}}(?:not|n['’]t) (?:exist|possible|(?:be )?found)",  # solution does not exist
    rf"{_ANSWER}(?: found| count)?{_IS_ZERO}",  # solutions found: 0
    rf"^(?:total|count){_IS_ZERO}",
    r"\b(?:impossible|unsolvable|not possible|not solvable)\b",
    r"\A\s*+\[\]\s*+\Z",  # an empty list, and nothing else
    rf"(?:[无無没沒]|不存在|找不到|未找到).{{0,8}}{_CHINESE_ANSWER}",  # 无解
    rf"(?<!\d)0 ?{_CHINESE_COUNTER}.{{0,8}}{_CHINESE_ANSWER}",  # 0 个解
    rf"{_CHINESE_ANSWER}.{{0,3}}{_IS_ZERO}",  # 解的个数：0
    rf"{_CHINESE_ANSWER}不存在",
)
_SAYS_SOME = _any_of(
    rf"[1-9]\d* {_ANSWER}",
    rf"{_ANSWER} found",
    rf"found {_KIND}{_ANSWER}",
    rf"[1-9]\d* ?{_CHINESE_COUNTER}解",
)
_FAILED = _any_of(
    r"Traceback \(most|\wError:",  # Python
    "Exception in thread|Unhandled exception",  # Java and C#
    "Segmentation fault|core dumped|terminate called|段错误",  # C and C++
    "panicked at",  # Rust
    r"timed? ?out\b|time limit|gave up|giving up|超[时時]",
)
# A test prints one of these before the value that it wanted.
_WANTED = _any_of(
    r"expect(?<!as expect)",
    r"assert",
    r"want(?<!you want)",  # but not in a prompt, such as "How many do you want?"
    r"should (?:be|equal|return)",
    r"correct (?:answer|output)",
    r"!=",
    r"期望|预期|預期|正确答案|正確答案|标准答案|標準答案",
)
_SIZE = _any_of(
    r"(?:\bn|size) ?[=:] ?(\d{1,7})",  # n = 8
    r"(?<!\d)(\d{1,7})(?= ?[x×] ?\d|[ -]?(?:queens|皇后))",  # 8x8, or 8 queens
)
# The source of a program has the words "No solution" too, inside a call that prints them.
_SOURCE = re.compile(r"""(?:print\w{0,3}!?|puts|log|WriteLine|<<|return) ?\(? ?f?["']""")
_LONGEST = 20_000  # characters. A program that finds nothing has little to say, and it says that last.


def has_failed(text: str) -> bool:
    """Whether the program crashed or gave up, which does not show that there is no answer."""
    return bool(_FAILED.search(text[-_LONGEST:]))


def refuse_if_a_test_report(text: str, answers: Sequence[Answer]) -> None:
    """The answer that a test wanted is not the program's own. What follows the last answer cannot introduce one."""
    lines = plain_lines(text)
    if answers:
        lines = lines[: answers[-1].line]
    for number, line in enumerate(lines, 1):
        if _WANTED.search(line):
            cause = _("Line {line} looks like a test's report of what it expected. Send only what the program prints.")
            raise Refusal(cause.format(line=number))


def says_none(text: str, board: Board) -> bool:
    """Whether the text says that there is no answer on this board, and nowhere that there is one."""
    ending = text[-_LONGEST:]
    if has_failed(ending) or _SOURCE.search(ending):
        return False
    lines = list(_lines_about(board, ending))
    says_some = any(_SAYS_SOME.search(line) and not _SAYS_NONE.search(line) for line in lines)
    return not says_some and bool(_SAYS_NONE.search("\n".join(lines)))


def _lines_about(board: Board, text: str) -> Iterator[str]:
    """A line that names no size is about the size that was named last."""
    is_about_ours = True
    for line in text.splitlines():
        sizes = {int(named or before_unit) for named, before_unit in _SIZE.findall(line)}
        if sizes:
            is_about_ours = not sizes.isdisjoint(board.sides)
        if is_about_ours and line.strip():
            yield line


@lru_cache(maxsize=2)  # a whole class has the same assignment
def has_answer(task: Task) -> bool | None:
    """None if the search for a tour could not tell."""
    if isinstance(task, TourTask):
        return _has_tour(task)
    if task.given:
        return complete(task.board.files, task.given) is not None
    return task.board.files not in (2, 3)


def _has_tour(task: TourTask) -> bool | None:
    from bot.tour.job.solving import Impossible, why_no_tour  # imported late, because its package loads Pillow

    is_certain = True
    for start, end in product(task.starts or [None], task.ends or [None]):
        if start is not None and start == end:
            continue
        first = task.board.squares[0] if start is None else start
        failure = why_no_tour(TourRequest(task.board, first, task.closed, end, random=start is None))
        if not failure:
            return True
        if not isinstance(failure, Impossible):
            is_certain = False
    return False if is_certain else None
