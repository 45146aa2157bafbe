"""Sentences about a puzzle of coloured queens that somebody made."""

from collections import Counter
from collections.abc import Sequence

from bot.i18n import _, later
from bot.jobs.appraising import MOST_COUNTED, Appraisal
from bot.words import square_list
from bot.words.colours import colour_name

_HARDNESS = {
    1: later("It is very easy: some row, column or colour always has just one free square."),
    2: later("It needs no guess. The hardest step is to see that a queen would leave no room for another."),
    3: later("It is hard, but needs no guess. The hardest step weighs two or three colours at once."),
}


def subject(appraisal: Appraisal) -> str:
    return _("Colours on {size}×{size}").format(size=appraisal.design.puzzle.size)


def judgement(appraisal: Appraisal) -> str:
    if appraisal.count > MOST_COUNTED:
        return _("Over {count} answers").format(count=MOST_COUNTED)
    if appraisal.count > 1:
        return _("{count} answers").format(count=appraisal.count)
    return _("One answer") if appraisal.count else _("No answer")


def how_read() -> str:
    return _("Read as a board with a letter for each colour. Its first row is the top rank.")


def finding(appraisal: Appraisal) -> list[str]:
    aside = _("I judged the board, and not the answer that came with it.")
    return [aside, *_answers(appraisal)] if appraisal.design.came_with_answer else _answers(appraisal)


def key(appraisal: Appraisal) -> list[str]:
    letters = enumerate(appraisal.design.puzzle.alphabet)
    legend = " · ".join(f"{letter} {colour_name(colour)}" for colour, letter in letters)
    secret = _("I hide the answer, in case this is a daily puzzle.") if appraisal.count else ""
    return [legend, secret, _("The dots mark the squares where they differ.") if appraisal.differing else ""]


def summary(appraisals: Sequence[Appraisal]) -> str:
    """Of several boards."""
    valid = sum(appraisal.is_valid for appraisal in appraisals)
    return _("{valid} of {count} boards have exactly one answer").format(valid=valid, count=len(appraisals))


def which_of_several(appraisal: Appraisal) -> str:
    if appraisal.is_valid:
        return _("Here is the first.")
    return _("The first that does not is on line {line}.").format(line=appraisal.design.line)


def _answers(appraisal: Appraisal) -> list[str]:
    if not appraisal.count:
        return [_("There is no way to put one queen in each row, column and colour with no two touching.")]
    if appraisal.count > 1:
        squares = square_list(appraisal.design.puzzle.board, appraisal.differing)
        return [
            _("Two answers differ only on {squares}.").format(squares=squares),
            _("A puzzle should have exactly one."),
        ]
    return _hardness(appraisal)


def _hardness(appraisal: Appraisal) -> list[str]:
    if not appraisal.needs_no_guess:
        text = _("It may take a guess: the rules behind my hints stall with {count} of {size} queens placed.")
        return [text.format(count=appraisal.deduced, size=appraisal.design.puzzle.size)]
    uses = Counter(step.rule for step in appraisal.steps)
    text = _("Steps: {0} by last free square, {1} by no room left, {2} by several colours.")
    return [_(_HARDNESS[max(uses)]), text.format(uses[1], uses[2], uses[3])]
