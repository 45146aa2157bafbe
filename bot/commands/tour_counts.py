"""/tour 5 count"""

from bot.chat.call import Call
from bot.chat.refusals import leading_on
from bot.chat.reply import Reply, Tone, Upload
from bot.jobs import tour_counts
from bot.requests.tour_counts import CountRequest
from bot.words import tour_counts as words
from solvers.board import Board
from solvers.knight import census


async def count(call: Call, request: CountRequest) -> Reply:
    board, start = request.board, request.start
    title, lines = words.title(board, start), words.lines(board, start)
    if data := await call.recall(tour_counts.draw, board, start):
        return Reply(title, lines, Upload("counts.png", data, words.alt_text(board)), footer=words.key(board, start))
    known = census.look_up(board, start)
    if known.tours is not None:
        return Reply(title, lines)
    reply = Reply(title, lines, tone=Tone.NOTICE)
    if known.from_anywhere is not None:  # the nearest that works is in the reply already
        return reply
    return leading_on(reply, f"/tour {CountRequest(_known_near(board), None)}")


def _known_near(board: Board) -> Board:
    """The board without its holes, made smaller from its longer side until its count is known."""
    files, ranks = board.files, board.ranks
    while census.look_up(Board(files, ranks)).tours is None:
        files, ranks = (files - 1, ranks) if files > ranks else (files, ranks - 1)
    return Board(files, ranks)
