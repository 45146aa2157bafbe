"""Coloured queens by brute force, with no code of the product's."""


def answers(text):
    """Each as the file of the queen on each rank, from the bottom, in order."""
    rows = text.split()[::-1]
    found = [()]
    for row in rows:
        found = [
            (*files, file)
            for files in found
            for file, colour in enumerate(row)
            if file not in files
            and not (files and abs(file - files[-1]) == 1)
            and all(rows[rank][other] != colour for rank, other in enumerate(files))
        ]
    return found


def any_board(size, chance):
    """Connected regions that grew at random, with any number of answers."""
    places = [(row, column) for row in range(size) for column in range(size)]
    owner = dict(zip(chance.sample(places, size), "ABCDEFGHIJK", strict=False))
    while len(owner) < len(places):
        (row, column), (down, across) = chance.choice(list(owner)), chance.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (row + down, column + across) in places:
            owner.setdefault((row + down, column + across), owner[row, column])
    return " ".join("".join(owner[row, column] for column in range(size)) for row in range(size))


def swapped(text, times, chance):
    """The board after pairs of squares have swapped their colours, which splits some of them."""
    letters, places = list(text), [at for at, letter in enumerate(text) if letter != " "]
    for one, other in (chance.sample(places, 2) for _ in range(times)):
        letters[one], letters[other] = letters[other], letters[one]
    return "".join(letters)


# Each has one answer. The 11×11 has split colours.
FOUR = "ABBB ACBB CCCD CCDD"
ELEVEN = (
    "GGGGIIIBIKK GGCCBBIBKKK CCCCBBBBBJK CCBBBBBJJJJ CCCBBBBJJJJ EDDBFBFFJJJ "
    "EDDDFFFJJJJ DDDHFFFJJJJ HDHHFFFJAJJ HHHHFAFJAJJ HHHHHAAAAAJ"
)
BY_GUESS = "CCADDD CAAADD AAAAAE BBBEEE FFBEEE FFBEEE"
