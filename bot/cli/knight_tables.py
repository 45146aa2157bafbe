"""`knightqueen knight-tables`."""

from argparse import Namespace

from tqdm import tqdm

from bot.cli import ANSWERED
from bot.cli.output import say, writing
from bot.i18n import _
from solvers.knight import census, composing, counting, levels


def rebuild(arguments: Namespace) -> int:
    folder = arguments.folder
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)

    boards = tqdm(census.boards(arguments.up_to), leave=False, disable=None, unit="board")
    counts = {board: counting.count_tours(board) for board in boards}
    with writing(folder):
        census.save(counts, folder)
    say(_("Boards counted: {count}").format(count=len(counts)))

    numbers = [number for number in levels.NUMBERS if composing.plan(number).area <= arguments.up_to]
    made = [composing.compose(number) for number in tqdm(numbers, leave=False, disable=None, unit="level")]
    with writing(folder):
        levels.save(made, folder)
    say(_("Levels made: {count}").format(count=len(made)))
    return ANSWERED
