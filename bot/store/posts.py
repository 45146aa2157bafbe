"""Which servers get a daily post, when it is next to be sent or edited, and each server's streak."""

from dataclasses import dataclass, fields
from datetime import date

from sqlalchemy import BindParameter, bindparam, select

from bot.store.tables import daily_posts, entries, server_streaks
from bot.store.transaction import DAY_SECONDS, ONE_DAY, Transaction

_LONGEST_WAIT = 4 * DAY_SECONDS  # no post is ever further off, so a later time was stored under a wrong clock


@dataclass(frozen=True)
class Subscription:
    guild_id: int
    channel_id: int
    hour: int
    locale: str
    posted_on: date  # the local date of the latest post, which is today in that server
    minute: int = 0
    zone: str = "UTC"
    role_id: int | None = None
    message_id: int | None = None  # of the latest post, unless it is on its way or has been deleted
    post_at: int = 0  # when to look whether the next post is due
    outdated: bool = False  # whether the latest post needs an edit
    edit_at: int = 0  # the earliest time for that edit


_SELECT = select(*(daily_posts.c[field.name] for field in fields(Subscription)))

# The schedule runs these two every second, so they are built only once.
_NOW: BindParameter[int] = bindparam("now")
_FIRST_TO_POST = (
    _SELECT.where((daily_posts.c.post_at <= _NOW) | (daily_posts.c.post_at > bindparam("too_late")))
    .order_by(daily_posts.c.post_at)
    .limit(1)
)
_FIRST_TO_EDIT = (
    _SELECT.where(daily_posts.c.outdated, daily_posts.c.message_id.is_not(None), daily_posts.c.edit_at <= _NOW)
    .order_by(daily_posts.c.edit_at)
    .limit(1)
)


def get(transaction: Transaction, guild_id: int) -> Subscription | None:
    row = transaction.connection.execute(_SELECT.filter_by(guild_id=guild_id)).first()
    return Subscription(*row) if row else None


def save(transaction: Transaction, subscription: Subscription) -> None:
    transaction.upsert(daily_posts, **vars(subscription))


def unsubscribe(transaction: Transaction, /, **columns: int) -> bool:
    """Deletes the subscriptions that match these columns, and returns whether there were any."""
    return bool(transaction.connection.execute(daily_posts.delete().filter_by(**columns)).rowcount)


def first_due(transaction: Transaction, now: int) -> Subscription | None:
    """New posts come before edits."""
    row = transaction.connection.execute(_FIRST_TO_POST, {"now": now, "too_late": now + _LONGEST_WAIT}).first()
    if not row:
        row = transaction.connection.execute(_FIRST_TO_EDIT, {"now": now}).first()
    return Subscription(*row) if row else None


def swap(transaction: Transaction, before: Subscription, after: Subscription) -> bool:
    """Changes the row, unless it has changed meanwhile. If several processes try at once, only one succeeds."""
    statement = daily_posts.update().filter_by(**vars(before)).values(**vars(after))
    return bool(transaction.connection.execute(statement).rowcount)


def update(transaction: Transaction, post: Subscription, /, **columns: object) -> None:
    """Sets these columns, unless the server has meanwhile had a newer post or chosen another channel."""
    same_post = {"guild_id": post.guild_id, "channel_id": post.channel_id, "posted_on": post.posted_on}
    transaction.connection.execute(daily_posts.update().filter_by(**same_post).values(**columns))


def mark_outdated(transaction: Transaction, guild_id: int) -> None:
    transaction.connection.execute(daily_posts.update().filter_by(guild_id=guild_id).values(outdated=True))


def outdate_posts_naming(transaction: Transaction, user_id: int) -> None:
    """Marks the post of every server in which the person is ranked, since a post names earlier days' winners too."""
    ranked_in = select(entries.c.guild_id).filter_by(user_id=user_id, ranked=True).distinct()
    for guild_id in sorted(transaction.connection.scalars(ranked_in)):
        mark_outdated(transaction, guild_id)


def extend_streak(transaction: Transaction, guild_id: int, day: date) -> None:
    """Records that somebody in the server has solved this day's puzzle."""
    row = transaction.lock(server_streaks, guild_id=guild_id)
    # A streak may be ahead of this day after a change of time zone. Only a wrong clock puts it over two days ahead.
    is_counted = row.last_day and day <= row.last_day <= day + 2 * ONE_DAY
    if is_counted:
        return
    length = row.length + 1 if row.last_day == day - ONE_DAY else 1
    transaction.upsert(server_streaks, guild_id=guild_id, last_day=day, length=length, touched_at=transaction.now)


def carry_streak(transaction: Transaction, guild_id: int, last_posted: date, today: date) -> None:
    """Days without a post, as when the bot was down, break no streak, because nobody there had their puzzles."""
    yesterday = today - ONE_DAY
    # An earlier try at posting may have failed after it had carried the streak past `last_posted`.
    is_unbroken = server_streaks.c.last_day.between(last_posted, yesterday)
    streak = server_streaks.update().filter_by(guild_id=guild_id).where(is_unbroken)
    transaction.connection.execute(streak.values(last_day=yesterday))


def streak(transaction: Transaction, guild_id: int, day: date) -> int:
    """The server's streak on this day. It is still alive if the last solve was the day before."""
    row = transaction.connection.execute(select(server_streaks).filter_by(guild_id=guild_id)).first()
    return row.length if row and row.last_day >= day - ONE_DAY else 0
