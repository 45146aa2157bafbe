"""Which servers get a daily post, when it is next to be sent or edited, and each server's streak."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import case, select

from bot.store.tables import daily_posts, server_streaks
from bot.store.transaction import Transaction

_LONGEST_WAIT = 4 * 86_400  # no post is ever further off, so a later time was stored under a wrong clock


@dataclass(frozen=True)
class Subscription:
    guild_id: int
    channel_id: int
    hour: int
    locale: str
    posted_on: date  # the date of the latest post's puzzle
    minute: int = 0
    zone: str = "UTC"
    role_id: int | None = None
    message_id: int | None = None  # of the latest post, unless it has been deleted
    edited_at: int = 0  # when it was sent or last edited
    due_at: int = 0  # when the schedule should next look at this row


def get(transaction: Transaction, guild_id: int) -> Subscription | None:
    row = transaction.connection.execute(select(daily_posts).filter_by(guild_id=guild_id)).first()
    return Subscription(*row) if row else None


def save(transaction: Transaction, subscription: Subscription) -> None:
    transaction.upsert(daily_posts, **vars(subscription))


def unsubscribe(transaction: Transaction, /, **columns: int) -> bool:
    """Deletes the subscriptions that match these columns, and returns whether there were any."""
    return bool(transaction.connection.execute(daily_posts.delete().filter_by(**columns)).rowcount)


def first_due(transaction: Transaction) -> Subscription | None:
    due_at, now = daily_posts.c.due_at, transaction.now
    query = select(daily_posts).where((due_at <= now) | (due_at > now + _LONGEST_WAIT)).order_by(due_at).limit(1)
    row = transaction.connection.execute(query).first()
    return Subscription(*row) if row else None


def swap(transaction: Transaction, before: Subscription, after: Subscription) -> bool:
    """Changes the row, unless it has changed meanwhile. If processes race to post, only one succeeds."""
    statement = daily_posts.update().filter_by(**vars(before)).values(**vars(after))
    return bool(transaction.connection.execute(statement).rowcount)


def update(transaction: Transaction, post: Subscription, /, **columns: object) -> None:
    """Sets these columns, unless the server has meanwhile had a newer post or chosen another channel."""
    same_post = {"guild_id": post.guild_id, "channel_id": post.channel_id, "posted_on": post.posted_on}
    transaction.connection.execute(daily_posts.update().filter_by(**same_post).values(**columns))


def mark_outdated(transaction: Transaction, guild_id: int) -> None:
    """Asks the schedule to edit the server's post.

    It locks the row even if that is due already, so that the schedule cannot make its edit just before we commit.
    """
    due_at = case((daily_posts.c.due_at < transaction.now, daily_posts.c.due_at), else_=transaction.now)
    transaction.connection.execute(daily_posts.update().filter_by(guild_id=guild_id).values(due_at=due_at))


def extend_streak(transaction: Transaction, guild_id: int, day: date) -> None:
    row = transaction.lock(server_streaks, guild_id=guild_id)
    if row.last_day != day:
        length = row.length + 1 if row.last_day == day - timedelta(days=1) else 1
        transaction.upsert(server_streaks, guild_id=guild_id, last_day=day, length=length, touched_at=transaction.now)


def streak(transaction: Transaction, guild_id: int, day: date) -> int:
    """The server's streak on this day. It is still alive if the last solve was the day before."""
    row = transaction.connection.execute(select(server_streaks).filter_by(guild_id=guild_id)).first()
    return row.length if row and row.last_day >= day - timedelta(days=1) else 0
