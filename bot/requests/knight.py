"""Requests about the knight's tour."""

from dataclasses import dataclass, replace

from bot.errors import BadRequest
from bot.i18n import _
from bot.requests import grammar
from bot.requests.grammar import SquareName, Token
from solvers.board import Board, Square
from solvers.knight import classic

ALGORITHMS = ("auto", *classic.ALGORITHMS)
LARGEST_SIDE = 1000
LARGEST_AREA_IN_TERMINAL = 16_000_000
LARGEST_SIDE_WITH_END = LARGEST_GAME = 12
LARGEST_WATCHED = 8
LARGEST_SEARCHED = dict.fromkeys(classic.ALGORITHMS, 100) | {"recursive": 30}

_WORDS = {"from", "to", "random", "closed", "open", *ALGORITHMS}


@dataclass(frozen=True)
class TourRequest:
    board: Board
    start: Square = 0
    closed: bool = False
    end: Square | None = None
    algorithm: str = "auto"
    random: bool = False  # the start is still to be chosen

    def __str__(self) -> str:
        """Reads back as the same request. Button ids hold this."""
        words = [
            f"{self.board.files}x{self.board.ranks} from",
            "random" if self.random else self.board.name(self.start),
        ]
        if self.end is not None:
            words += ["to", self.board.name(self.end)]
        if self.closed:
            words.append("closed")
        if self.algorithm != "auto":
            words.append(self.algorithm)
        return " ".join(words)


def read_tour(text: str, *, in_terminal: bool = False) -> TourRequest:
    request = _read(text)
    if not in_terminal:
        _limit(request, LARGEST_SIDE, _("In chat, a tour's board can have sides up to {most:,}."))
    elif request.board.area > LARGEST_AREA_IN_TERMINAL:
        raise BadRequest(_("A board can have up to {most:,} squares.").format(most=LARGEST_AREA_IN_TERMINAL))
    return _within_solver_limits(request)


def read_comparison(text: str) -> TourRequest:
    """Every algorithm runs, whichever is named."""
    request = replace(_read(text), algorithm="auto")
    _limit(request, LARGEST_SEARCHED["dfs"], _("Algorithms are compared on sides up to {most}."))
    return _within_solver_limits(request)


def read_watched_tour(text: str) -> TourRequest:
    request = _read(text, algorithm="dfs")
    _limit(request, LARGEST_WATCHED, _("A search can be watched on sides up to {most}."))
    if request.algorithm == "auto":
        raise BadRequest(_("auto does not backtrack. Watch dfs, recursive, edges or warnsdorff."))
    return request


def read_knight_game(text: str) -> TourRequest:
    request = _read(text, side=5)
    _limit(request, LARGEST_GAME, _("The knight's game is played on sides up to {most}."))
    if request != TourRequest(request.board, request.start, random=request.random):
        raise BadRequest(_("The knight's game takes only a board and a start."))
    return request


def _read(text: str, side: int = 8, algorithm: str = "auto") -> TourRequest:
    tokens = grammar.read(text, _WORDS)
    board = grammar.board_in(tokens, side)
    start, end = _start_and_end(tokens)
    request = TourRequest(
        board,
        start=start.on(board) if isinstance(start, SquareName) else 0,
        closed=grammar.only(token for token in tokens if token in ("closed", "open")) == "closed",
        end=end.on(board) if end else None,
        algorithm=str(grammar.only(token for token in tokens if token in ALGORITHMS) or algorithm),
        random=start == "random",
    )
    if request.end == request.start and not request.random:
        # "a1 to a1" is how one says "and back again".
        return replace(request, end=None, closed=board.area > 1)
    return request


def _start_and_end(tokens: list[Token]) -> tuple[Token | None, SquareName | None]:
    starts: list[Token] = []
    ends: list[SquareName] = []
    for before, token in zip([None, *tokens], [*tokens, None], strict=True):
        if isinstance(token, SquareName) and (before == "to" or (starts and before != "from")):
            ends.append(token)
        elif isinstance(token, SquareName) or (token == "random" and before != "to"):
            starts.append(token or "")
        elif before in ("from", "to"):
            raise BadRequest(_("A start or an end is a square, such as c3."))
    return grammar.only(starts), grammar.only(ends)


def _within_solver_limits(request: TourRequest) -> TourRequest:
    if request.end is not None:
        _limit(request, LARGEST_SIDE_WITH_END, _("An end square works on sides up to {most}."))
    if request.algorithm != "auto":
        _limit(request, LARGEST_SEARCHED[request.algorithm], _("This search works on sides up to {most}."))
    return request


def _limit(request: TourRequest, most: int, cause: str) -> None:
    if max(request.board.sides) > most:
        raise BadRequest(cause.format(most=most))
