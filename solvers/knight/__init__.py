"""The knight's tour.

path      squares joined by knight's moves, none of them twice
tour      a path over every square
closed    said of a tour whose last square is a move away from its first
opening   a path that is meant to grow into a tour

To learn backtracking, read `classic` first.
"""

from solvers.knight.auto import find_tour
from solvers.knight.checking import Flaw, check_tour
from solvers.knight.classic import backtrack
from solvers.knight.finishing import finish_tour
from solvers.knight.hamilton import Undecided
from solvers.knight.moves import Tour
from solvers.knight.reasons import NoTour, Reason

__all__ = ["Flaw", "NoTour", "Reason", "Tour", "Undecided", "backtrack", "check_tour", "find_tour", "finish_tour"]
