"""Which day it is in a server, and when its post is due."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time

from bot.contest.zones import zone_named
from bot.store import posts
from bot.store.posts import Subscription
from bot.store.transaction import DAY_SECONDS, ONE_DAY, Transaction, start_of

EDIT_SECONDS = 60  # the least time between two edits of a post


@dataclass(frozen=True)
class Today:
    day: date
    ends_at: int


@dataclass(frozen=True)
class Claim:
    """A post that this process has undertaken to send or to edit."""

    before: Subscription  # the server's row until now
    post: Subscription  # its row from now on. It has the id of the message to edit, or none if a new post is due


def today_in(transaction: Transaction, guild_id: int | None) -> Today:
    post = posts.get(transaction, guild_id) if guild_id else None
    if post:
        return Today(post.posted_on, next_post(post))
    return Today(transaction.today, start_of(transaction.today + ONE_DAY))


def local_date(zone: str, now: int) -> date:
    return datetime.fromtimestamp(now, zone_named(zone)).date()


def next_post(post: Subscription) -> int:
    """The time of the post that follows the latest one."""
    return _moment(post, post.posted_on + ONE_DAY)


def day_due(post: Subscription, now: int) -> date:
    """The date that the server's latest post should have by now."""
    today = local_date(post.zone, now)
    due = today if _moment(post, today) <= now else today - ONE_DAY
    # A move to a zone further west leaves the post up to three days ahead. Any later date came from a wrong clock.
    days_ahead = (post.posted_on - due).days
    return post.posted_on if 0 <= days_ahead <= 3 else due


def is_going_out(post: Subscription, now: int) -> bool:
    """Whether the schedule is about to send this server's post, or has claimed it and not yet heard from Discord."""
    is_claimed = not post.message_id and now < post.edit_at <= now + EDIT_SECONDS
    is_just_due = now - EDIT_SECONDS < post.post_at <= now
    return is_claimed or is_just_due


def claim_next(transaction: Transaction, now: int) -> Claim | None:
    """Takes a server whose post is due to be sent or edited.

    The task is marked as done before it is done, so that neither a crash nor a second process can post twice.
    """
    while before := posts.first_due(transaction, now):
        day = day_due(before, now)
        needs_post = day != before.posted_on
        needs_edit = before.outdated and bool(before.message_id) and before.edit_at <= now
        has_task = needs_post or needs_edit

        after = before
        if needs_post:
            after = replace(after, posted_on=day, message_id=None)
        if has_task:
            after = replace(after, outdated=False, edit_at=now + EDIT_SECONDS)
        # With or without a task, the row says when to look at it again, which is at least once a day.
        after = replace(after, post_at=min(next_post(after), now + DAY_SECONDS))
        is_ours = posts.swap(transaction, before, after)
        if is_ours and has_task:
            return Claim(before, after)
    return None


def give_back(transaction: Transaction, claim: Claim, retry_at: int) -> None:
    """Makes a task that failed due again."""
    changes: dict[str, object] = {"outdated": True, "edit_at": retry_at}
    if not claim.post.message_id:  # no new post went out, so the earlier one is still the latest
        changes |= {"posted_on": claim.before.posted_on, "message_id": claim.before.message_id, "post_at": retry_at}
    posts.update(transaction, claim.post, **changes)


def _moment(post: Subscription, day: date) -> int:
    """The time at which this day's post is due."""
    return int(datetime.combine(day, time(post.hour, post.minute), zone_named(post.zone)).timestamp())
