"""Every tour, by trying every path. Shares no code with the solvers."""


def moves_on(board):
    places = {square: divmod(square, board.files) for square in range(board.files * board.ranks)}
    places = {square: place for square, place in places.items() if square not in board.holes}
    return {
        square: {other for other, (up, across) in places.items() if abs((rank - up) * (file - across)) == 2}
        for square, (rank, file) in places.items()
    }


def tours(moves, path):
    if len(path) == len(moves):
        yield path
    for onward in moves[path[-1]].difference(path):
        yield from tours(moves, [*path, onward])


def tours_between(moves, path, end):
    """Gives up on a path only when some square lacks a way in, or one other than the end lacks a way out as well."""
    free = moves.keys() - path
    usable = free | {path[-1]}
    if not free:
        yield path
    elif path[-1] != end and all(len(moves[square] & usable) >= 2 - (square == end) for square in free):
        for onward in moves[path[-1]] & free:
            yield from tours_between(moves, [*path, onward], end)
