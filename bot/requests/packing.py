"""Any set of holes as one short word, such as %0000000g004 for d4 and e5, so that a request always fits a button's id.

A bit stands for each place on the largest board, and a digit for five bits. Old messages hold these words for ever.
"""

import re
from collections.abc import Iterable
from string import ascii_lowercase

LARGEST_SIDE = 12
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # without i, l, o and u, they never spell a word of the grammar
PATTERN = f"%[{_DIGITS}]{{1,29}}"

Place = tuple[int, int]  # file and rank


def pack(places: Iterable[Place]) -> str:
    bits = sum(1 << (rank * LARGEST_SIDE + file) for file, rank in places)
    return "%" + "".join(_DIGITS[bits >> shift & 31] for shift in range(0, bits.bit_length(), 5))


def unpack(word: str) -> list[Place]:
    bits = sum(_DIGITS.index(digit) << (5 * index) for index, digit in enumerate(word.removeprefix("%")))
    return [(bit % LARGEST_SIDE, bit // LARGEST_SIDE) for bit in range(bits.bit_length()) if bits >> bit & 1]


def spelled_out(line: str) -> str:
    """For people to read: with the holes of a packed word by their names."""

    def names(word: re.Match[str]) -> str:
        return " ".join(["without", *(f"{ascii_lowercase[file]}{rank + 1}" for file, rank in unpack(word[0]))])

    return re.sub(PATTERN, names, line)
