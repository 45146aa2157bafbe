import io
from itertools import combinations
from math import dist

import pytest
from PIL import Image

from bot.games.colours import job as colours_job
from render.colours import Marks, colours_png
from render.layout import lay_out
from render.palette import REGIONS
from solvers.colours import Puzzle
from solvers.colours.game import Game

STRIPES = Puzzle.parse(" ".join(letter * 11 for letter in "KJIHGFEDCBA"))
PUZZLE = Puzzle.parse("AAEEE BEEEE BBECC BBBDC BBBDD")


def decoded(data, mode="RGB"):
    return Image.open(io.BytesIO(data)).convert(mode)


def patch(image, board, square):
    layout = lay_out(board)
    (x, y), reach = layout.centre(square), int(0.38 * layout.cell)
    return image.crop((x - reach, y - reach, x + reach, y + reach))


def test_eleven_colours_lie_well_apart():
    image = decoded(colours_png(STRIPES))
    shown = [image.getpixel(lay_out(STRIPES.board).centre(11 * rank)) for rank in range(11)]
    assert shown == REGIONS and min(dist(a, b) for a, b in combinations(REGIONS, 2)) > 55


@pytest.mark.parametrize(
    ("letters", "indexes"),
    [("ABCDE", [0, 1, 2, 3, 4]), ("BDGJK", [1, 3, 6, 9, 10]), ("RGYBO", [2, 3, 1, 0, 6]), ("PZABC", [4, 2, 1, 0, 8])],
)
def test_a_letter_has_the_colour_of_its_place_in_the_alphabet_or_of_its_initial(letters, indexes):
    puzzle = Puzzle.parse(f"{letters} " * 5)
    image = decoded(colours_png(puzzle))
    assert [REGIONS.index(image.getpixel(lay_out(puzzle.board).centre(file))) for file in range(5)] == indexes


def test_in_greyscale_a_thick_dark_line_parts_two_squares_only_if_their_colours_differ():
    image, centre = decoded(colours_png(PUZZLE), "L"), lay_out(PUZZLE.board).centre
    pairs = [(a, a + 1) for a in range(25) if a % 5 < 4] + [(a, a + 5) for a in range(20)]
    for a, b in pairs:
        (left, bottom), (right, top) = centre(a), centre(b)
        dark = sum(image.crop((left, top, right + 1, bottom + 1)).histogram()[:50])
        assert dark >= 5 if PUZZLE.colour_of(a) != PUZZLE.colour_of(b) else dark == 0


def test_in_greyscale_each_mark_has_a_look_of_its_own_on_every_colour():
    names = ("ruled_out", "crossed", "reason", "out")
    marks = Marks(**{name: range(file, 121, 11) for file, name in enumerate(names)})
    image = decoded(colours_png(STRIPES, range(4, 121, 11), marks), "L")
    for rank in range(11):
        patches = [patch(image, STRIPES.board, 11 * rank + file) for file in range(6)]
        assert len({each.tobytes() for each in patches}) == 6
        assert all(high - low > 80 for low, high in (each.getextrema() for each in patches[:5]))


def test_each_piece_of_a_split_colour_bears_its_letter_and_no_other_square_does():
    puzzle = Puzzle.parse("AAEEE BEEEE BBECC BBBDC AABDD")
    image = decoded(colours_png(puzzle), "L")
    patches = {puzzle.board.name(square): patch(image, puzzle.board, square) for square in range(25)}
    assert {name for name in patches if patches[name].getextrema()[1] == 255} == {"a1", "a5"}


def test_a_hint_shows_its_reason_and_what_goes_out_and_changes_no_colour():
    opening = Game(PUZZLE)  # blue, on a5 and b5, puts out the rest of its row
    plain, hinted = (decoded(colours_job.draw(game, False).data, "L") for game in (opening, opening.after_hint()))
    before, after = ([patch(image, PUZZLE.board, square) for square in range(25)] for image in (plain, hinted))
    assert [square for square in range(25) if after[square].getextrema()[1] == 255] == [20, 21, 22, 23, 24]
    assert sum(after[22].histogram()[:50]) > 2 * sum(after[20].histogram()[:50]), "a cross's dark disc is no dot"
    assert after[:20] == before[:20]
