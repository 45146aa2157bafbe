"""A short memory of sent messages: how to edit the latest one about each subject, and each one's current buttons."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial

from cachetools import TTLCache

from bot.chat.payload import controls
from bot.chat.reply import Reply, Row

Edit = Callable[..., Awaitable[object]]

_TOKEN_SECONDS = 14 * 60  # Discord lets us edit a reply for 15 minutes
_CLICK_SECONDS = 60  # longer than a click takes to reach us
_MOST_KEPT = 1000


class OldMessages:
    """Entries may safely expire: an old message's buttons are safe to press, and a click carries its message's ids."""

    def __init__(self) -> None:
        self._edits: TTLCache[Hashable, Edit] = TTLCache(_MOST_KEPT, _TOKEN_SECONDS)
        self.rows: TTLCache[int, Sequence[Row]] = TTLCache(_MOST_KEPT, _CLICK_SECONDS)  # by message id

    def keep(self, reply: Reply, edit: Edit) -> None:
        if reply.subject:
            self._edits[reply.subject] = edit

    def outdated_by(self, reply: Reply) -> list[Edit]:
        """The edits that replace the buttons of the messages that this reply supersedes, and add a note to each."""
        edits = [(self._edits.pop(subject, None), *change) for subject, change in reply.supersedes.items()]
        return [partial(edit, **controls([row], note)) for edit, note, row in edits if edit]
