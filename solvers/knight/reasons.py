"""Why there is no tour."""

from enum import Enum, auto


class Reason(Enum):
    # The board has no tour at all.
    TOO_NARROW = auto()
    CENTRE_CUT_OFF = auto()
    TOO_SMALL = auto()
    # It has none that is closed.
    ODD_AREA = auto()
    FOUR_WIDE = auto()
    SHORT_STRIP = auto()
    # It has none from this start.
    START_COLOUR = auto()
    START_INNER_LINE = auto()
    START_TRAPPED = auto()
    # It has none from this start to this end.
    END_COLOUR = auto()
    END_INNER_LINE = auto()
    END_TOO_FAR = auto()
    END_UNREACHABLE = auto()

    @property
    def blames_the_start(self) -> bool:
        return self in (Reason.START_COLOUR, Reason.START_INNER_LINE, Reason.START_TRAPPED)

    @property
    def blames_the_end(self) -> bool:
        return self in (Reason.END_COLOUR, Reason.END_INNER_LINE, Reason.END_TOO_FAR, Reason.END_UNREACHABLE)


class NoTour(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
