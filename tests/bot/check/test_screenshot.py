"""Reading a coloured board from a picture. The benchmark has the large sample."""

import random
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from io import BytesIO
from itertools import product

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter

from bot.check.job.decoding import picture_format
from bot.check.screenshot import read_screenshot
from bot.errors import Refusal
from render.colours import Marks, colours_png
from render.queens import Position, queens_png
from render.tour import tour_png
from solvers import Board, knight
from solvers.colours import Puzzle, solutions
from solvers.colours.puzzle import SIZES
from tests.bot.check import screenshots as draw
from tests.bot.check.screenshots import board_picture, darkened, on_page, random_board, saved, screenshot

FIVE = Puzzle("AABBB AABCC DDBCC DDEEC DEEEC")
# Darkened, its grey (F) is nearer to its brown (J) than any two colours are to each other. Red (C) has one square.
GREY_AND_BROWN = Puzzle("AFFFJ AFDJJ AADDJ ACDDJ AADDD")


def opened(data):
    return Image.open(BytesIO(data))


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read_screenshot(data)
    return str(caught.value)


@pytest.mark.parametrize(
    ("size", "looks"),
    [
        (4, {"margin": 100}),
        (5, {"margin": 0, "marked": True}),
        (6, {"page": draw.DARK, "margin": 66, "format": "WebP", "quality": 50}),
        (7, {"screen": (390, 720), "width": 360, "format": "JPEG", "quality": 40, "marked": True}),
        (8, {"screen": draw.DESKTOP, "page": draw.DARK}),
        (9, {"screen": draw.PHONE, "width": 1100, "format": "JPEG", "marked": True}),
        (10, {"width": 250}),
        (11, {"screen": (390, 720), "width": 360, "page": draw.DARK, "format": "WebP", "marked": True}),
    ],
)
def test_a_board_is_read_and_each_pastel_keeps_its_name(size, looks):
    puzzle = random_board(size, random.Random(size))
    assert read_screenshot(screenshot(puzzle, **looks)) == puzzle


@pytest.mark.parametrize("size", [9, 11])
def test_our_own_board_is_read_at_the_size_that_a_small_screen_shows(size):
    puzzle = Puzzle.of(random_board(size, random.Random(size)).regions)
    small = opened(colours_png(puzzle)).convert("RGB").resize((260, 260), Image.Resampling.BILINEAR)
    assert read_screenshot(saved(small)) == puzzle


@pytest.mark.parametrize("size", SIZES)
def test_our_own_game_is_read_from_a_screenshot_of_discord(size):
    puzzle = Puzzle.of(random_board(size, random.Random(size)).regions)
    marks = Marks(ruled_out=range(2, size), crossed=[size], framed=[2 * size], reason=[2 * size + 1], out=[3 * size])
    game = opened(colours_png(puzzle, [1, size + 3], marks))
    assert read_screenshot(saved(on_page(game, width=600, page=draw.DISCORD), "JPEG", quality=85)) == puzzle


@pytest.mark.parametrize(("letters", "answers"), [("AAAA BBBB CCCC DDDD", 2), ("ABCC CCCC CCDD DDDC", 0)])
def test_a_clear_board_is_read_whatever_its_answers_and_with_a_split_colour(letters, answers):
    puzzle = read_screenshot(screenshot(Puzzle(letters)))
    assert (puzzle.letters, len(list(solutions(puzzle)))) == (letters, answers)


def test_two_shades_of_one_colour_get_different_letters(monkeypatch):
    monkeypatch.setitem(draw.PASTELS, "yellow", (90, 130, 200))
    assert draw.regions(read_screenshot(screenshot(FIVE))) == draw.regions(FIVE)


def test_teal_beside_cyan_takes_the_spare_letter_and_displaces_no_other(monkeypatch):
    monkeypatch.setitem(draw.PASTELS, "dark grey", (149, 203, 207))
    puzzle = random_board(11, random.Random(1))
    assert read_screenshot(screenshot(puzzle)) == puzzle


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_board_is_read_whichever_square_the_pointer_darkens(format):
    board = board_picture(GREY_AND_BROWN)
    for square in product(range(5), repeat=2):
        data = saved(on_page(darkened(board, square)), format, quality=80)
        assert draw.regions(read_screenshot(data)) == draw.regions(GREY_AND_BROWN), square


@pytest.mark.parametrize("to", [0.77, 0.8, 0.83])
def test_two_darkened_squares_are_read_and_keep_their_letters(to):
    board = darkened(board_picture(GREY_AND_BROWN, marked=True), (0, 3), (4, 4), to=to)
    assert read_screenshot(saved(board)) == GREY_AND_BROWN


def test_a_region_of_one_square_may_be_a_darker_shade_of_its_neighbour(monkeypatch):
    monkeypatch.setitem(draw.PASTELS, "red", (120, 152, 204))
    board = board_picture(GREY_AND_BROWN)
    assert draw.regions(read_screenshot(saved(board))) == draw.regions(GREY_AND_BROWN)
    # Now either of two squares could be the darkened one, and the other a region.
    assert "pointer off the board" in refusal(saved(darkened(board, (4, 4))))


def test_a_square_that_is_darkened_to_the_colour_beside_it_is_refused(monkeypatch):
    monkeypatch.setitem(draw.PASTELS, "brown", (178, 178, 178))
    assert "pointer off the board" in refusal(saved(darkened(board_picture(GREY_AND_BROWN), (0, 3))))


def test_a_stray_colour_joins_neither_a_like_colour_nor_a_far_one_that_is_lighter():
    for colour in (165, 200, 255), (204, 98, 77):
        assert "pointer off the board" in refusal(covered(colour, (9, 9, 99, 99)))


def test_a_palette_and_transparency_make_no_difference():
    picture = on_page(board_picture(FIVE), margin=40)
    clear = Image.new("RGBA", (600, 600), (*draw.PASTELS["blue"], 0))
    clear.paste(board_picture(FIVE), (50, 50))
    files = saved(picture.quantize()), saved(clear), saved(clear.quantize()), saved(clear, "WebP")
    assert [read_screenshot(file) for file in files] == [FIVE] * 4


def test_sixteen_bits_of_grey_are_read():
    puzzle = Puzzle("AACC AACC FFJJ FFJJ")
    grey = board_picture(puzzle).getchannel("B").convert("I").point(lambda level: level * 256).convert("I;16")
    assert draw.regions(read_screenshot(saved(grey))) == draw.regions(puzzle)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WebP"])
def test_a_picture_is_turned_as_its_exif_says(format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert read_screenshot(saved(board_picture(FIVE).rotate(90), format, exif=exif)) == FIVE


def photo():
    noise = Image.frombytes("RGB", (60, 40), random.Random(1).randbytes(7200))
    return saved(noise.resize((600, 400)).filter(ImageFilter.DETAIL), "JPEG")


def covered(colour, box):
    picture = board_picture(FIVE)
    ImageDraw.Draw(picture).rectangle(box, colour)
    return saved(picture)


NOT_BOARDS = {
    "a photo": photo,
    "text": lambda: saved(on_page(Image.new("RGB", (9, 1), "white"), width=360, screen=(390, 720))),
    "one pixel": lambda: saved(Image.new("RGB", (1, 1))),
    "a tour": lambda: tour_png(knight.find_tour(Board(6, 6))),
    "plain queens": lambda: queens_png(Position(4, (1, 7))),
    "a chessboard in four colours": lambda: screenshot(Puzzle("ABAB BABA CDCD DCDC")),
    "a square of one more colour": lambda: covered("orange", (105, 105, 195, 195)),
    "a box over the board": lambda: covered("white", (150, 150, 350, 300)),
    "a box in one of the board's colours": lambda: covered(draw.PASTELS["red"], (0, 0, 200, 110)),
    "a board without its last row": lambda: saved(board_picture(FIVE).crop((0, 0, 492, 390))),
    "a cut that leaves four rows and four colours": lambda: saved(
        board_picture(Puzzle("AABBB AABCC DDBCC DDDCC DDDCE")).crop((0, 0, 440, 440))
    ),
}


@pytest.mark.parametrize("name", NOT_BOARDS)
def test_anything_but_a_whole_clear_board_is_refused_with_advice(name):
    assert "a letter for each colour" in refusal(NOT_BOARDS[name]())


def test_a_board_with_faint_lines_is_refused_with_an_example_of_how_to_type_it():
    faint = Image.new("RGB", (5, 5))
    faint.putdata([[*draw.PASTELS.values()]["ABCDE".index(letter)] for letter in FIVE.letters.replace(" ", "")])
    advice = refusal(saved(faint.resize((400, 400), Image.Resampling.NEAREST)))
    assert "lines between its squares are faint" in advice
    assert Puzzle(advice.split(": ")[1].split(".")[0]).size == 4


def test_two_boards_are_refused_unless_they_are_the_same():
    def beside_five(puzzle):
        page = Image.new("RGB", (1100, 500), draw.DISCORD)
        page.paste(board_picture(FIVE))
        page.paste(board_picture(puzzle, marked=True), (600, 0))
        return saved(page)

    assert read_screenshot(beside_five(FIVE)) == FIVE
    assert "more than one board" in refusal(beside_five(Puzzle("AAAA BBBB CCCC DDDD")))


@pytest.mark.parametrize("format", ["GIF", "BMP", "TIFF", "AVIF", "HEIC", "SVG"])
def test_another_format_is_refused_by_name(format):
    starts = {"HEIC": b"\0\0\0\x18ftypheic\0\0\0\0", "SVG": b'<?xml version="1.0"?>\n<svg width="8"/>'}
    data = starts.get(format) or saved(Image.new("RGB", (8, 8)), format)
    assert picture_format(data) == format
    assert refusal(data) == f"I can't read {format} pictures. Send a PNG, JPEG or WebP."


@pytest.mark.parametrize("text", ["", "BMMM BBMM CCDD CCDD", "P1 a1 b3", "GIF", "II** 1 2"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_text_is_not_a_picture(text, encoding):
    assert not picture_format(text.encode(encoding))


def chunk(name, content=b""):
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def segment(marker, content=b""):
    return struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content


def with_parts(format, parts):
    """A screenshot of FIVE with more chunks or segments."""
    data = screenshot(FIVE, format=format)
    if format == "WebP":
        return b"RIFF" + struct.pack("<I", len(data) + len(parts) - 8) + data[8:] + parts
    header = 33 if format == "PNG" else 2
    return data[:header] + parts + data[header:]


@pytest.mark.parametrize("side", [3873, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    png = screenshot(FIVE)
    header = chunk(b"IHDR", struct.pack(">II", side, side) + png[24:29])
    assert "over 15 megapixels" in refusal(png[:8] + header + png[33:])


@pytest.mark.parametrize("size", [(1, 15_000_000), (15_000_000, 1)])
def test_a_picture_that_is_too_thin_is_refused_from_the_header_alone(size):
    png = screenshot(FIVE)
    header = chunk(b"IHDR", struct.pack(">II", *size) + png[24:29])
    assert "can't make out a coloured board" in refusal(png[:8] + header + png[33:])


@pytest.mark.parametrize(("format", "mode", "most"), [("JPEG", "L", 15), ("JPEG", "CMYK", 11), ("WebP", "RGB", 5)])
def test_a_format_that_takes_more_memory_may_have_fewer_pixels(format, mode, most):
    assert f"over {most} megapixels" in refusal(saved(Image.new(mode, (most * 1000, 1001)), format))


@pytest.mark.parametrize(("format", "screen"), [("PNG", (5120, 2880)), ("JPEG", (5120, 2880)), ("WebP", (1440, 3200))])
def test_the_largest_screens_are_read(format, screen):
    assert read_screenshot(screenshot(FIVE, format=format, screen=screen, width=1000)) == FIVE


def test_a_progressive_jpeg_is_read_unless_it_repeats_its_scans():
    jpeg = saved(board_picture(FIVE), "JPEG", progressive=True, restart_marker_rows=1)
    assert read_screenshot(jpeg) == FIVE
    last_scan = jpeg[jpeg.rindex(b"\xff\xda") : -2]
    assert "takes too long to open" in refusal(jpeg[:-2] + last_scan * 11 + jpeg[-2:])


@pytest.mark.parametrize(
    ("format", "part", "count"),
    [
        ("PNG", chunk(b"tEXt"), 20_000),
        ("JPEG", segment(0xFE), 20_000),
        ("JPEG", segment(0xDB, bytes(65)), 1000),
        ("WebP", b"JUNK\0\0\0\0", 20_000),
    ],
    ids=["chunks of PNG", "comments", "tables", "chunks of WebP"],
)
def test_a_file_of_very_many_parts_is_refused(format, part, count):
    assert read_screenshot(with_parts(format, part * 10)) == FIVE
    assert "takes too long to open" in refusal(with_parts(format, part * count))


def test_text_and_profiles_are_never_unpacked():
    """Pillow would call each of these damaged, once it had unpacked a megabyte."""
    packed = b"name\0\0" + zlib.compress(bytes(2 << 20))
    assert read_screenshot(with_parts("PNG", chunk(b"zTXt", packed) + chunk(b"iCCP", packed))) == FIVE


def test_scans_in_a_thumbnail_or_after_the_end_do_not_count():
    scans = b"\xff\xda" * 100
    assert read_screenshot(with_parts("JPEG", segment(0xE1, b"Exif\0\0" + scans)) + scans) == FIVE


def test_an_animated_png_is_read_from_its_still_picture_and_an_animated_webp_is_refused():
    board = board_picture(FIVE)
    animation = {"save_all": True, "append_images": [board.rotate(90)]}
    assert read_screenshot(saved(board, "PNG", **animation)) == FIVE
    assert "is animated" in refusal(saved(board, "WebP", **animation))


def test_a_picture_full_of_fine_stripes_is_not_searched():
    page = Image.frombytes("L", (1920, 1080), b"\0\xff\xff\xff" * 480 * 1080).convert("RGB")
    page.paste(on_page(board_picture(FIVE)))
    assert "Crop a screenshot" in refusal(saved(page))


def test_a_worker_that_reads_and_grades_loads_neither_the_database_nor_the_settings():
    program = "import sys, bot.check.screenshot, bot.check.job.grading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not {"sqlalchemy", "pydantic"} & set(loaded.split())


def test_the_limit_on_bytes_is_exact():
    png = screenshot(FIVE)
    assert read_screenshot(png.ljust(10 << 20, b"\0")) == FIVE
    assert "over 10 MB" in refusal(png.ljust((10 << 20) + 1, b"\0"))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WebP"])
def test_a_damaged_file_gives_a_board_or_a_refusal(format):
    whole, chance = screenshot(FIVE, format=format, width=120), random.Random(1)
    assert "damaged" in refusal(whole[: len(whole) // 2])
    for _ in range(60):
        at = chance.randrange(chance.choice([40, 400, len(whole)]))
        with suppress(Refusal):
            assert read_screenshot(whole[:at] + chance.randbytes(2) + whole[at + 2 :]).size == 5
