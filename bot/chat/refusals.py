"""Refusals and failures as replies, with buttons that offer a request that works."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from discord import ButtonStyle

from bot.chat.delivery import Undelivered
from bot.chat.reply import LONGEST_ID, Button, Reply, Row, Tone
from bot.errors import BadRequest, Refusal
from bot.formatting import escape
from bot.grammar.holes import unpacked
from bot.grammar.offers import LONGEST_LABEL, in_private
from bot.i18n import _
from bot.store.database import CommitInDoubt, StoreUnavailable
from bot.workers import JobTimeout

RUN = "run"  # the control that runs a line as if it had been typed

log = logging.getLogger(__name__)


def notice(*lines: str) -> Reply:
    return Reply(None, lines, tone=Tone.NOTICE, private=True)


def refused(refusal: Refusal, example: str, private: bool = False) -> Reply:
    """`example` is shown where a mistyped request has no correction to offer."""
    rows = _offer_buttons(refusal.offers, private)
    if refusal.offers:
        works = unpacked(refusal.offers[0])
    elif isinstance(refusal, BadRequest):
        works = example
    else:
        works = ""
    is_on_a_button = bool(rows) and len(works) <= LONGEST_LABEL
    advice = _("Try `{example}`.").format(example=works) if works and not is_on_a_button else ""
    return replace(notice(escape(str(refusal)), advice), rows=rows)


def with_offers(reply: Reply, offers: Sequence[str], *, private: bool) -> Reply:
    """Adds buttons for requests that do work to a reply that says why something is impossible."""
    rows = _offer_buttons(offers, private)
    if not rows:
        return reply
    return replace(reply, rows=rows, footer=_("The nearest request that works:"))


def run_button(line: str, label: str, primary: bool = True) -> Button:
    return Button(label, f"{RUN}:{line}", ButtonStyle.primary if primary else ButtonStyle.secondary)


def explain(error: Exception) -> Reply | None:
    """Logs a failure and returns the reply that explains it, or None if the interaction can take no more replies."""
    match error:
        case StoreUnavailable():
            log.error("The database is unavailable: %s", error)
            if isinstance(error, CommitInDoubt):
                return notice(
                    _("My database did not answer in time, so I can't tell if that was saved. Check again in a moment.")
                )
            return notice(_("I can't reach my database right now, so that was not saved. Try again in a moment."))
        case JobTimeout():
            log.error("A job passed its deadline; starting a new worker")
            return notice(_("That took too long, so I stopped. If it was a move, it is saved. Please try again."))
        case Undelivered():
            log.warning("Discord did not take a reply: %s", error)
            if error.final:
                return None
            return notice(_("Discord did not accept my reply. If you made a move, it is saved."))
    log.error("An interaction failed", exc_info=error)
    return notice(_("Sorry, something went wrong on my side. Please try again."))


def _offer_buttons(lines: Sequence[str], private: bool) -> list[Row]:
    """A row for each line that fits an id, the best first. Its label is the line itself, which teaches what to type."""
    if private:  # a game is offered both shared and private, and the two lines now become one
        lines = list(dict.fromkeys(map(in_private, lines)))
    rows: list[Row] = []
    for line in lines:
        label = shorten(unpacked(line), LONGEST_LABEL, placeholder=" …")
        button = run_button(line, label, primary=line == lines[0])
        if len(button.custom_id) <= LONGEST_ID:
            rows.append([button])
    return rows
