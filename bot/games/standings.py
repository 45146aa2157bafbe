"""A server's solvers in order, for a day or for several."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

from bot.store import daily as store
from bot.store.daily import Entry
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Standing:
    user_id: int
    name: str | None
    solves: int
    hints: int
    seconds: int
    place: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        """Less is better: most days solved, then fewest hints, then the quickest."""
        return -self.solves, self.hints, self.seconds


def standings(transaction: Transaction, guild_id: int, first: date, last: date) -> list[Standing]:
    """Equals share a place, and the next one is skipped: 1, 1, 3."""
    by_person: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in store.entries(transaction, guild_id, first, last):
        by_person[entry.user_id].append(entry)
    places: dict[tuple[int, int, int], int] = {}
    in_order = sorted(map(_total, by_person.values()), key=lambda standing: standing.merit)
    return [replace(each, place=places.setdefault(each.merit, place)) for place, each in enumerate(in_order, 1)]


def _total(entries: list[Entry]) -> Standing:
    hints, seconds = sum(entry.hints for entry in entries), sum(entry.seconds for entry in entries)
    return Standing(entries[-1].user_id, entries[-1].name, len(entries), hints, seconds)
