import pytest
from PIL import ImageChops

from bot.tour.job import draw_counts
from render import theme
from render.layout import lay_out
from render.tour_counts import counts_png
from solvers import Board
from solvers.knight.known_counts import look_up
from tests.render.test_pictures import decode, shows

CROWDED = [Board(6, 6), Board(12, 3), Board(3, 12), Board(9, 4), Board(7, 5)]


def tile(image, board, square):
    """Without its edge."""
    (x, y), reach = lay_out(board).centre(square), lay_out(board).cell // 2 - 1
    return image.convert("RGB").crop((x - reach, y - reach, x + reach, y + reach))


@pytest.mark.parametrize("board", CROWDED, ids=str)
def test_each_number_has_a_tile_of_its_own_and_more_is_never_paler(board):
    image, by_start = decode(draw_counts(board, None)), look_up(board).by_start
    tiles = {(tours, tile(image, board, square).tobytes()) for square, tours in enumerate(by_start)}
    assert len(tiles) == len(set(by_start)) == len({pixels for _, pixels in tiles})
    lightness = [sum(pixels[:3]) for tours, pixels in sorted(tiles) if tours]
    assert lightness == sorted(lightness, reverse=True) and lightness[0] > lightness[-1]


@pytest.mark.parametrize("board", CROWDED, ids=str)
def test_the_longest_number_fits_its_square_and_can_be_read_on_a_phone(board):
    image = decode(draw_counts(board, None))
    corner = tile(image, board, 0)
    ground = corner.copy()
    ground.paste(corner.getpixel((0, 0)), (0, 0, *corner.size))
    left, top, right, bottom = ImageChops.difference(corner, ground).getbbox()
    assert left > 0 and right < corner.width
    assert (bottom - top) * 350 / image.width >= 7


def test_only_the_asked_start_is_marked():
    board = Board(5, 5)
    image = decode(draw_counts(board, 7))
    assert [square for square in board.indexes if shows(image, board, square, theme.GOLD)] == [7]
    assert shows(image, board, 7, theme.WHITE), "the knight"


@pytest.mark.parametrize("board", [Board(1, 1), Board(36, 1), Board(2, 18), Board(4, 4)], ids=str)
def test_boards_with_one_tour_or_none_are_drawn(board):
    assert decode(counts_png(board, look_up(board).by_start, 0)).size == lay_out(board).size


def test_there_is_no_picture_where_the_starts_are_not_counted():
    assert draw_counts(Board(8, 8), 0) is None and draw_counts(Board(7, 6), None) is None
