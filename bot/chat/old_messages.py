"""What we last sent: the latest message about each subject, and the latest controls under each message."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial

from cachetools import TTLCache

from bot.chat.reply import Reply, Row

Edit = Callable[..., Awaitable[object]]

_TOKEN_SECONDS = 14 * 60
_CLICK_SECONDS = 60  # longer than a click takes to reach us
_MOST_KEPT = 1000


class OldMessages:
    """Nothing is lost by forgetting: a copy that keeps its controls is safe to press, and a click brings its ids."""

    def __init__(self) -> None:
        self._edits: TTLCache[Hashable, Edit] = TTLCache(_MOST_KEPT, _TOKEN_SECONDS)
        self.rows: TTLCache[int, Sequence[Row]] = TTLCache(_MOST_KEPT, _CLICK_SECONDS)  # by message

    def keep(self, reply: Reply, edit: Edit) -> None:
        if reply.subject:
            self._edits[reply.subject] = edit

    def outdated_by(self, reply: Reply) -> list[Edit]:
        """Edits that take the controls from earlier copies, and put a note above them."""
        edits = [(self._edits.pop(subject, None), note) for subject, note in reply.takes_over.items()]
        return [partial(edit, content=note, view=None) for edit, note in edits if edit]
