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
