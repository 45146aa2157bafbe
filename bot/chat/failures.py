"""The one path by which every failure becomes words."""

import logging

from bot.chat.delivery import Undelivered
from bot.chat.refusals import notice, refused
from bot.chat.reply import Reply
from bot.errors import Refusal
from bot.i18n import _
from bot.store.database import CommitInDoubt, StoreUnavailable
from bot.workers import Overdue

log = logging.getLogger(__name__)


def explain(error: Exception, example: str) -> Reply | None:
    """None where nothing more can be sent."""
    match error:
        case Refusal():
            return refused(error, example)
        case StoreUnavailable():
            log.error("The database is unavailable: %s", error)
            if isinstance(error, CommitInDoubt):
                return notice(
                    _("My storage did not answer in time, so I can't tell if that was saved. Look again in a moment.")
                )
            return notice(_("I can't reach my storage right now, so that was not saved. Try again in a moment."))
        case Overdue():
            log.error("A job passed its deadline; starting a new worker")
            return notice(_("That took too long, so I stopped. If it was a move, it is saved. Please try again."))
        case Undelivered():
            log.warning("Discord did not take a reply: %s", error)
            return None if error.final else notice(_("Discord did not take my reply. If that was a move, it is saved."))
    log.error("An interaction failed", exc_info=error)
    return notice(_("Sorry, something went wrong on my side. Please try again."))
