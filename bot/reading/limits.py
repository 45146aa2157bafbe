"""The limits on one text, which bound the time and the memory that it takes to read.

They leave room for a tour of 1000×1000, and for the 14,200 boards of 12 queens.
"""

from bot.errors import Refusal
from bot.i18n import _
from bot.reading.answer import Answer

MOST_CELLS = 2_200_000
MOST_LINES = 250_000
MOST_ANSWERS = 20_000
MOST_BLOCKS = 4 * MOST_ANSWERS  # each answer may come with a heading, a total and a timing
MOST_HOLES = 100_000  # on all the boards together


def check_limit(count: int, most: int) -> None:
    if count > most:
        raise Refusal(_("That is more than I can check at once: two million cells, 250,000 lines or 20,000 answers."))


class Tally:
    """Counts answers while they are made, so that a text is refused before all of its answers are in memory."""

    def __init__(self, most_answers: int) -> None:
        self._most_answers = most_answers
        self._answers = 0
        self._holes = 0

    def add(self, answer: Answer) -> None:
        self._answers += 1
        self._holes += len(answer.board.holes)
        check_limit(self._answers, self._most_answers)
        check_limit(self._holes, MOST_HOLES)
