"""Runs of days solved. Each day holds the streak up to it, so a streak outlives the removal of its early days."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

from bot.store import daily as store
from bot.store.daily import Attempt
from bot.store.transaction import Transaction

ONE_DAY = timedelta(days=1)

Attempts = Mapping[date, Attempt]


def up_to(attempts: Attempts, day: date) -> int:
    attempt = attempts.get(day)
    return attempt.result.streak if attempt and attempt.result else 0


def through(attempts: Attempts, day: date) -> int:
    """The whole run that this day is part of."""
    while up_to(attempts, day) and up_to(attempts, day + ONE_DAY):
        day += ONE_DAY
    return up_to(attempts, day)


def at_stake(attempts: Attempts, today: date) -> int:
    """The run that only solving yesterday's can carry on."""
    return 0 if up_to(attempts, today - ONE_DAY) else up_to(attempts, today - 2 * ONE_DAY)


def extend(transaction: Transaction, user_id: int, day: date) -> tuple[int, int]:
    """For a day just solved: the streak up to it, and through it. Yesterday's, solved last, joins today's on."""
    attempts = store.attempts_since(transaction, user_id, day - ONE_DAY)
    streak = up_to(attempts, day - ONE_DAY) + 1
    if (after := attempts.get(day + ONE_DAY)) and after.result:
        store.save(transaction, user_id, day + ONE_DAY, replace(after, result=replace(after.result, streak=streak + 1)))
        return streak, streak + 1
    return streak, streak
