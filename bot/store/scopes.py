"""The servers in which we registered slash commands. We record them because Discord cannot list them."""

from sqlalchemy import select

from bot.store.tables import synced_commands
from bot.store.transaction import Transaction


def servers(transaction: Transaction, application_id: int) -> set[int]:
    scopes = (scope.partition("/") for scope in transaction.connection.scalars(select(synced_commands.c.scope)))
    return {int(place) for owner, _, place in scopes if owner == str(application_id) and place.isdecimal()}


def remember(transaction: Transaction, application_id: int, guild_id: int) -> None:
    transaction.upsert(synced_commands, scope=f"{application_id}/{guild_id}", digest="")


def forget(transaction: Transaction, application_id: int, guild_id: int) -> None:
    transaction.connection.execute(synced_commands.delete().filter_by(scope=f"{application_id}/{guild_id}"))
