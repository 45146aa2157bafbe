"""The servers in which we registered slash commands. We record them because Discord cannot list them."""

from sqlalchemy import select

from bot.store.tables import synced_commands
from bot.store.transaction import Transaction


def servers(transaction: Transaction, application_id: int) -> set[int]:
    guild_ids = set()
    for scope in transaction.connection.scalars(select(synced_commands.c.scope)):
        application, _slash, place = scope.partition("/")
        if application == str(application_id) and place.isdecimal():  # older rows may name the global list
            guild_ids.add(int(place))
    return guild_ids


def remember(transaction: Transaction, application_id: int, guild_id: int) -> None:
    transaction.upsert(synced_commands, scope=f"{application_id}/{guild_id}", digest="")


def forget(transaction: Transaction, application_id: int, guild_id: int) -> None:
    transaction.connection.execute(synced_commands.delete().filter_by(scope=f"{application_id}/{guild_id}"))
