"""The board of either game of queens."""

from typing import Any

from bot.chat.call import Call
from bot.chat.reply import Button, Reply
from bot.commands.shared import colours_board, queens_board
from bot.commands.shared.scene import Scene
from solvers.colours import game as colours


async def draw(call: Call, scene: Scene[Any], last_button: Button) -> Reply:
    """The rules are shown until the first move."""
    if isinstance(scene.match.game, colours.Game):
        return await colours_board.draw(call, scene, last_button)
    return await queens_board.draw(call, scene, last_button)
