"""Which servers get a daily post, and which have had today's."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy import select

from bot.store.tables import daily_posts
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Subscription:
    guild_id: int
    channel_id: int
    hour: int  # UTC
    locale: str
    posted_on: date


def get(transaction: Transaction, guild_id: int) -> Subscription | None:
    row = transaction.connection.execute(select(daily_posts).filter_by(guild_id=guild_id)).first()
    return Subscription(*row) if row else None


def save(transaction: Transaction, subscription: Subscription) -> None:
    transaction.upsert(daily_posts, **vars(subscription))


def unsubscribe(transaction: Transaction, /, **columns: int) -> bool:
    """Deletes the subscriptions that match these columns, and returns whether there were any."""
    return bool(transaction.connection.execute(daily_posts.delete().filter_by(**columns)).rowcount)


def due(transaction: Transaction) -> list[Subscription]:
    today, hour = transaction.today, transaction.now // 3600 % 24
    # A process whose clock is a little fast may have sent tomorrow's post. Any later date came from a wrong clock.
    posted = daily_posts.c.posted_on.between(today, today + timedelta(days=1))
    query = select(daily_posts).where(~posted, daily_posts.c.hour <= hour)
    return [Subscription(*row) for row in transaction.connection.execute(query.order_by(daily_posts.c.hour))]


def set_posted_on(transaction: Transaction, before: Subscription, posted_on: date) -> Subscription | None:
    """Changes the date, unless the row has changed meanwhile. If processes race to post, only one succeeds."""
    statement = daily_posts.update().filter_by(**vars(before)).values(posted_on=posted_on)
    return replace(before, posted_on=posted_on) if transaction.connection.execute(statement).rowcount else None
