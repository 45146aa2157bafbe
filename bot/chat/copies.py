"""The latest message about each subject, kept for as long as Discord lets us edit it."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial

from cachetools import TTLCache

from bot.chat.reply import Reply

Edit = Callable[..., Awaitable[object]]

_TOKEN_SECONDS = 14 * 60
_MOST_KEPT = 1000


class Copies:
    """Only for tidiness: a copy that keeps its controls is safe to press, so nothing is lost by forgetting one."""

    def __init__(self) -> None:
        self._edits: TTLCache[Hashable, Edit] = TTLCache(_MOST_KEPT, _TOKEN_SECONDS)

    def keep(self, reply: Reply, edit: Edit) -> None:
        if reply.subject:
            self._edits[reply.subject] = edit

    def outdated_by(self, reply: Reply) -> list[Edit]:
        """Edits that take the controls from earlier copies, and put a note above them."""
        edits = [(self._edits.pop(subject, None), note) for subject, note in reply.takes_over.items()]
        return [partial(edit, content=note, view=None) for edit, note in edits if edit]
