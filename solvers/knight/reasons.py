"""Why there is no tour."""

from enum import Enum


class Reason(Enum):
    # The board has no tour at all.
    TOO_NARROW = "A side of 1 or 2 leaves the knight no room to turn."
    CENTRE_CUT_OFF = "No move leads to the centre of a 3x3 board."
    TOO_SMALL = "The board is so small that every route leaves a square out."
    # It has none that is closed.
    ODD_AREA = "A closed tour needs an even number of squares."
    FOUR_WIDE = "A board 4 squares wide has no closed tour."
    SHORT_STRIP = "A board 3 squares wide must be at least 10 long to have a closed tour."
    # It has none from this start.
    START_COLOUR = "On a board with an odd number of squares, a tour starts on the colour of the corners."
    START_INNER_LINE = "On a board 4 squares wide, a tour starts on an outer line."
    START_TRAPPED = "The board is so narrow that every route from this start leaves a square out."
    # It has none from this start to this end.
    END_COLOUR = "The end has the wrong colour for a tour from this start."
    END_INNER_LINE = "On a board 4 squares wide, a tour ends on an outer line."
    END_TOO_FAR = "A closed tour ends one move from its start."
    END_TOO_NEAR = "The end is one move from the start, so the tour would be closed."
    END_UNREACHABLE = "Every route from this start to this end leaves a square out."
    # It has none that is open.
    ALWAYS_CLOSED = "Every such tour ends one move from its start."

    # Only where there are holes, in the same order: the board, a closed tour, the start, the end.
    NO_WAY_IN = "The holes leave a square that no move leads to."
    CUT_OFF = "The holes split the board."
    COLOUR_COUNT = "The holes leave too many squares of one colour."
    DEAD_ENDS = "More than two squares have only one move, and a tour has only two ends."
    DEAD_END_COLOUR = "A square with only one move must be an end, and it has the wrong colour."
    ALL_SEARCHED = "A search of every route found no such tour."
    DEAD_END_IN_LOOP = "A closed tour cannot pass through a square that has only one move."
    START_SCARCE_COLOUR = "A tour must start on the colour that has more squares."
    START_NO_DEAD_END = "Two squares have only one move, so a tour must start on one of them."
    START_DEAD_END_COLOUR = "The tour must end on a square with only one move, and this start has the wrong colour."
    START_SEARCHED = "A search of every route from this start found no tour."
    END_NO_DEAD_END = "The tour must end on a square with only one move, which this end is not."

    @property
    def blames_the_start(self) -> bool:
        return self.name.startswith("START_")

    @property
    def blames_the_end(self) -> bool:
        return self.name.startswith("END_")

    @property
    def blames_the_board(self) -> bool:
        """Whether no other start or end would help."""
        return not (self.blames_the_start or self.blames_the_end or self is Reason.ALWAYS_CLOSED)


class NoTour(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.value
