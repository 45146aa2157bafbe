"""Lines that belong together. A line of prose stands alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_low

from bot.check.reading.lines import Line, LineKind

Paragraph = Sequence[Line]

_FEWEST_ALIKE = 4  # lines of prose that can form an answer: one for each queen of the smallest real solution


def paragraphs(lines: Iterable[Line]) -> Iterator[Paragraph]:
    for passage in _passages(lines):
        # Some programs leave a line between rows, so only a gap that is wider than usual ends a paragraph.
        usual = median_low([line.gap for line in passage[1:]] or [0])
        breaks = [index for index, line in enumerate(passage) if index and line.gap > usual]
        stops = [0, len(passage)] if _is_one_board(passage) else [0, *breaks, len(passage)]
        yield from (passage[start:stop] for start, stop in pairwise(stops))


def looks_like_labels(numbers: Sequence[int]) -> bool:
    """Whether they only count up or down, as labels do."""
    if len(numbers) < 2 or (lowest := min(numbers[0], numbers[-1])) not in (0, 1):
        return False
    upwards = list(range(lowest, lowest + len(numbers)))
    return list(numbers) in (upwards, upwards[::-1])


def is_too_short(paragraph: Paragraph) -> bool:
    """Whether it is likelier to be prose, a total, an echo of the input or a board's labels than an answer."""
    if len(paragraph) == 1 and paragraph[0].is_remark:
        return True
    rest = [
        line
        for line in paragraph
        if not (line.kind is LineKind.NUMBERS and line.length > 2 and looks_like_labels(line.items))
    ]
    # The smallest real answers have three rows (a 3×4 tour), four items (2 4 1 3) or four digits (2413).
    return len(rest) < 3 and sum(line.length for line in rest) < 4 and all(line.digits < 4 for line in rest[1:])


def _is_one_board(passage: Paragraph) -> bool:
    """Whether it has as many rows as columns, give or take labels. A stray blank line does not split such a board."""
    widths = {line.length for line in passage}
    return passage[0].kind in (LineKind.NUMBERS, LineKind.MARKS) and widths in ({len(passage)}, {len(passage) + 1})


def _passages(lines: Iterable[Line]) -> Iterator[list[Line]]:
    passage: list[Line] = []
    for _shape, group in groupby(lines, lambda line: (line.is_remark, line.words, line.kind, line.length)):
        first, *_others = alike = list(group)
        # "Queen 1 is in column 5" is prose, but a column of such lines is an answer.
        is_prose = first.is_remark and (len(alike) < _FEWEST_ALIKE or len(first.items) < 2)
        for line in alike:
            if passage and (is_prose or not _follows(passage[-1], line)):
                yield passage
                passage = []
            if is_prose:
                yield [line]
            else:
                passage.append(line)
    if passage:
        yield passage


def _follows(before: Line, line: Line) -> bool:
    # Rows of equal length belong together whatever their captions, if they are as long as an answer (four items).
    same_caption = line.words in ("", before.words) or line.length == before.length > 3
    return line.kind is before.kind and same_caption and _number_style(line) == _number_style(before)


def _number_style(line: Line) -> tuple[bool, bool]:
    """Whether it is one small number, like a total, and whether it is a row of digits (2413), perhaps with a label."""
    return len(line.items) == 1 and line.digits < 4, len(line.items) < 3 and line.digits > 3
