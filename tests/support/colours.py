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
