"""What an output says about its answers, where that puts them in doubt."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.i18n import _
from bot.reading import Answer
from bot.reading.rows import plain_lines

# A test prints one of these before the value that it wanted. They are in lower case, which is faster to search.
_WANTED = re.compile(
    "|".join(
        [
            r"expect(?<!as expect)",
            r"assert",
            r"want(?<!you want)",  # but not in a prompt, such as "How many do you want?"
            r"should (?:be|equal|return)",
            r"correct (?:answer|output)",
            r"!=",
            r"期望|预期|預期|正确答案|正確答案|标准答案|標準答案",
        ]
    )
)


def refuse_if_a_test_report(text: str, answers: Sequence[Answer]) -> None:
    """The answer that a test wanted is not the program's own. What follows the last answer cannot introduce one."""
    lines = plain_lines(text)
    if answers:
        lines = lines[: answers[-1].line]
    for number, line in enumerate(lines, 1):
        if _WANTED.search(line.lower()):
            cause = _("Line {line} looks like a test's report of what it expected. Send only what the program prints.")
            raise Refusal(cause.format(line=number))
