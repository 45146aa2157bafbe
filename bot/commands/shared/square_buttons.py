"""A button for any square of a board up to 10×10, in four rows."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil

from discord import ButtonStyle

from bot.chat.reply import Button, Row
from solvers.board import Board, Square

_ROW = 5  # buttons


def square_rows(
    board: Board,
    button: Callable[[Square], Button],
    rank_id: Callable[[int], str],
    chosen: int,
    troubled: Iterable[Square],
) -> list[Row]:
    """All of them on 4×4. A larger board has a button for each rank, and under those the chosen rank's squares."""
    ranks = range(board.ranks)

    def squares_of(rank: int) -> list[Button]:
        return [button(board.square(file, rank)) for file in range(board.files)]

    if board.ranks < _ROW:
        return [squares_of(rank) for rank in reversed(ranks)]

    styles = {square // board.files: ButtonStyle.danger for square in troubled} | {chosen: ButtonStyle.primary}
    rank_buttons = [Button(str(rank + 1), rank_id(rank), styles.get(rank, ButtonStyle.secondary)) for rank in ranks]
    return [*_even_rows(rank_buttons), *_even_rows(squares_of(chosen))]


def next_rank(size: int, queens: Iterable[Square], touched: Square | None) -> int:
    """The next that is empty, looking upwards from the last square touched."""
    start = (touched or 0) // size
    filled = {queen // size for queen in queens}
    upwards = (rank % size for rank in range(start, start + size))
    return next((rank for rank in upwards if rank not in filled), start)


def _even_rows(buttons: Sequence[Button]) -> list[Row]:
    each = ceil(len(buttons) / ceil(len(buttons) / _ROW))
    return [buttons[first : first + each] for first in range(0, len(buttons), each)]
