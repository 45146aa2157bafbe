"""The knight's tour and N queens, as plain functions and values that know nothing of Discord.

file     a column of the board, counted from 0 at the left and named a, b, … z, aa, ab, …
rank     a row of the board, counted from 0 at the bottom and named 1, 2, …
square   rank * files + file, so a1 is 0
hole     a square that has been taken out of play
"""

from solvers import colours, knight, queens
from solvers.board import Board

__all__ = ["Board", "colours", "knight", "queens"]
