"""/check and `knightqueen check`, for those who make their own coloured queens."""

import json

import pytest

from bot.cli import main
from render.colours import colours_png
from solvers.colours import Puzzle
from tests.bot.test_check import paste
from tests.support.colours import answers
from tests.support.referee import points

BY_RULE_1 = "FFCCCC CCCCCC BCECDC EEEDDC EEDDAA DDDDAA"
BY_RULE_2 = "AFFFCC AFDECC AADEEE DDDEEE BBBEEE BBBEEE"
BY_RULE_3 = "CCDDDD FFDDDD FFFDDD AFFDDB AEEDDB AAAABB"
BY_GUESS = "CCADDD CAAADD AAAAAE BBBEEE FFBEEE FFBEEE"
NONE = "FFAAAC DFFAAA DFFAAA DFFAAA BBBBAA EBBBAA"
TWO = "FFFEBB FFFEEE AAAEEE AAEECE AAEECE DDDDCC"
STRIPES = " ".join(letter * 10 for letter in "ABCDEFGHIJ")


def names(files):
    return [f"{'abcdefghij'[file]}{rank}" for rank, file in enumerate(files, 1)]


@pytest.mark.parametrize(
    ("board", "hardness"),
    [(BY_RULE_1, "very easy"), (BY_RULE_2, "0 by rule 3"), (BY_RULE_3, "It is hard"), (BY_GUESS, "may take a guess")],
)
async def test_an_only_answer_is_graded_and_kept_secret(chat, board, hardness):
    verdict = await chat.type(f"/check {board.lower()}")
    assert len(answers(board)) == 1 and verdict.data == colours_png(Puzzle.parse(board))
    assert verdict.private and "6×6 · One answer" in verdict.text and hardness in verdict.text
    assert not points(verdict.text) and not verdict.queens
    assert "a letter for each colour" in verdict.text and "A blue · B yellow" in verdict.text and verdict.image


async def test_two_answers_are_told_apart(chat):
    verdict = await paste(chat, TWO.replace(" ", "\n"), "/check colours")
    one, other = sorted(map(names, answers(TWO)), key=lambda answer: " ".join(answer) not in verdict.text)
    instead, moved = (" ".join(name for name in a if name not in b) for a, b in ((other, one), (one, other)))
    assert f"One is {' '.join(one)}. Another has {instead} in place of {moved}." in verdict.text
    assert "2 answers" in verdict.text and "The dots show" in verdict.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (NONE, "6×6 · No answer"),
        (STRIPES, "10×10 · Over 100 answers"),
        (f"{BY_RULE_2}\n{NONE}\n{TWO}", "1 of 3 boards have exactly one answer"),
        (f"{BY_RULE_2}\n{NONE}\n{TWO}", "The first that does not is on line 2"),
        (BY_RULE_2[:-1] + "C", "Colour C is split"),
    ],
)
async def test_other_verdicts(chat, text, words):
    verdict = await paste(chat, text)
    assert verdict.private and words in verdict.text


def test_in_the_terminal_a_board_is_valid_with_exactly_one_answer(tmp_path, capsys):
    def check(text, *flags):
        (tmp_path / "board").write_text(text)
        return main(["check", str(tmp_path / "board"), *flags]), capsys.readouterr().out

    assert [check(text)[0] for text in (BY_RULE_3, BY_GUESS, NONE, TWO, TWO[:-1])] == [0, 0, 1, 1, 2]
    assert check(f"{BY_RULE_2}\n{TWO}")[1].count("\n") == 1
    status, printed = check(f"{BY_RULE_2}\n{TWO}", "--json")
    sound, unsound = json.loads(printed)
    assert list(sound) == ["file", "puzzle", "files", "ranks", "squares", "valid", "message"]
    assert list(sound.values())[1:6] == ["colours", 6, 6, names(answers(BY_RULE_2)[0]), True]
    assert (status, unsound["squares"], unsound["valid"]) == (1, [], False) and "2 answers" in unsound["message"]
