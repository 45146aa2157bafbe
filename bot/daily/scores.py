"""A person's game for each date, with its clock, its result and their streak. Also a server's standings.

Each solved day stores the streak up to that day, so a streak survives when its early days are deleted.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from bot.games import play
from bot.games.kinds import DAILY_SLOT
from bot.games.match import Match, Player, PlayResult
from bot.games.play import ActionRequest, StartRequest
from bot.store import daily as store
from bot.store.daily import Attempt, Credit, Entry, Record, Result
from bot.store.games import GameKey, GameRows
from bot.store.transaction import Transaction
from solvers.play import Stage

ONE_DAY = timedelta(days=1)

Attempts = Mapping[date, Attempt]


@dataclass(frozen=True)
class DailyPlayer:
    """Who is playing which day's puzzle, and in which server."""

    player: Player
    day: date
    guild_id: int | None

    @property
    def key(self) -> GameKey:
        return GameKey(self.player.id, True, f"{DAILY_SLOT.name} {self.day}")


@dataclass(frozen=True)
class Score:
    """How a person stands with one day's puzzle."""

    today: date
    result: Result | None
    credit: Credit  # what the result counts for, or what a solve would count for now
    streak: int  # the length of the whole streak that includes this day
    yesterday_solved: bool
    at_stake: int  # the streak that is lost unless yesterday's puzzle is solved
    just_solved: bool = False


@dataclass(frozen=True)
class Standing:
    user_id: int
    name: str | None
    solves: int
    hints: int
    seconds: int
    place: int = 0

    @property
    def sort_key(self) -> tuple[int, int, int]:
        """Less is better: most days solved, then fewest hints, then the quickest."""
        return -self.solves, self.hints, self.seconds


Scored = tuple[PlayResult[Any], Score]


def open_puzzle(transaction: Transaction, who: DailyPlayer, start: StartRequest[Any]) -> Scored:
    """Open the person's stored game for the day, solved or not. If there is none, begin the one in `start`."""
    rows = GameRows(transaction, who.key)
    if match := DAILY_SLOT.read(rows.lock()):
        return _scored(transaction, who, play.join(rows, match, who.player))
    return _scored(transaction, who, play.begin(transaction, DAILY_SLOT, who.key, who.player, start))


def replay(transaction: Transaction, who: DailyPlayer, match_id: int) -> Scored:
    """Begin a solved puzzle again, as the match with this id."""
    match = play.stored_match(GameRows(transaction, who.key), DAILY_SLOT)
    start = StartRequest(match_id, match.kind, match.game.opening())
    return _scored(transaction, who, play.begin(transaction, DAILY_SLOT, who.key, who.player, start))


def act(transaction: Transaction, who: DailyPlayer, request: ActionRequest[Any]) -> Scored:
    return _scored(transaction, who, play.act(transaction, DAILY_SLOT, who.key, who.player, request))


def score(transaction: Transaction, user_id: int, day: date) -> Score:
    return _score(transaction, user_id, day, _recent_attempts(transaction, user_id, day))


def standings(transaction: Transaction, guild_id: int, first: date, last: date) -> list[Standing]:
    """Rank a server's solvers from day `first` to day `last`. A tie shares a place and skips the next: 1, 1, 3."""
    by_person: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in store.entries(transaction, guild_id, first, last):
        by_person[entry.user_id].append(entry)
    places: dict[tuple[int, int, int], int] = {}
    in_order = sorted(map(_total, by_person.values()), key=lambda standing: standing.sort_key)
    return [replace(each, place=places.setdefault(each.sort_key, place)) for place, each in enumerate(in_order, 1)]


def _recent_attempts(transaction: Transaction, user_id: int, day: date) -> Attempts:
    """Load the attempts that a score depends on: those since `day`, and at least those of the last three days."""
    return store.attempts_since(transaction, user_id, min(day, transaction.today - 2 * ONE_DAY))


def _score(transaction: Transaction, user_id: int, day: date, attempts: Attempts) -> Score:
    today = transaction.today
    result = attempts[day].result if day in attempts else None
    return Score(
        today,
        result,
        result.credit if result else _credit(transaction, user_id, day),
        _streak_through(attempts, day),
        bool(_streak_up_to(attempts, today - ONE_DAY)),
        _streak_at_stake(attempts, today),
    )


def _scored(transaction: Transaction, who: DailyPlayer, played: PlayResult[Any]) -> Scored:
    """Start the clock, or stop it at the first solve, and return the score.

    The caller has locked the game's row, and that lock also protects the attempt.
    """
    user_id, day, now = who.player.id, who.day, transaction.now
    attempts = _recent_attempts(transaction, user_id, day)
    before = attempts.get(day, Attempt(now, now))
    # If the host's clock was set back, move the start back as far, so that the time already spent is kept.
    started_at = before.started_at - max(0, before.touched_at - now)
    first_solve = played.match.game.stage is Stage.SOLVED and not before.result
    result = _record_solve(transaction, who, played.match, now - started_at) if first_solve else None
    store.save_attempt(transaction, user_id, day, Attempt(started_at, now, result))
    if who.guild_id:
        store.enter_server(transaction, user_id, day, who.guild_id, who.player.name)
    if first_solve:  # the solve has changed the attempts, so load them again
        return played, replace(score(transaction, user_id, day), just_solved=True)
    return played, _score(transaction, user_id, day, attempts)


def _record_solve(transaction: Transaction, who: DailyPlayer, match: Match[Any], seconds: int) -> Result:
    user_id = who.player.id
    if (credit := _credit(transaction, user_id, who.day)) is Credit.NONE:
        return Result(seconds, match.moves, match.hints, 0, credit)
    # Lock first, so that when two days are solved at once, the second solve sees the first.
    before = store.lock_record(transaction, user_id)
    streak, run = _extend_streak(transaction, user_id, who.day)
    effort = None if credit is Credit.SEEN else (match.hints, seconds)
    best = min(filter(None, [before.best, effort]), default=None)
    store.save_record(transaction, user_id, Record(before.solves + 1, max(before.longest_streak, run), best))
    return Result(seconds, match.moves, match.hints, streak, credit)


def _credit(transaction: Transaction, user_id: int, day: date) -> Credit:
    if day < transaction.today:
        return Credit.LATE if day + ONE_DAY == transaction.today else Credit.NONE
    return Credit.SEEN if store.has_seen(transaction, user_id, day) else Credit.RANKED


def _streak_up_to(attempts: Attempts, day: date) -> int:
    attempt = attempts.get(day)
    return attempt.result.streak if attempt and attempt.result else 0


def _streak_through(attempts: Attempts, day: date) -> int:
    """The length of the whole streak that includes this day, counting later days too."""
    while _streak_up_to(attempts, day) and _streak_up_to(attempts, day + ONE_DAY):
        day += ONE_DAY
    return _streak_up_to(attempts, day)


def _streak_at_stake(attempts: Attempts, today: date) -> int:
    """The streak that is lost unless yesterday's puzzle is solved, or 0 if it is solved already."""
    return 0 if _streak_up_to(attempts, today - ONE_DAY) else _streak_up_to(attempts, today - 2 * ONE_DAY)


def _extend_streak(transaction: Transaction, user_id: int, day: date) -> tuple[int, int]:
    """Return the streak up to a day that was just solved, and the whole streak that includes it.

    The two differ when yesterday's puzzle is solved after today's. Today's stored streak is then updated too.
    """
    attempts = store.attempts_since(transaction, user_id, day - ONE_DAY)
    streak = _streak_up_to(attempts, day - ONE_DAY) + 1
    if (after := attempts.get(day + ONE_DAY)) and after.result:
        extended = replace(after, result=replace(after.result, streak=streak + 1))
        store.save_attempt(transaction, user_id, day + ONE_DAY, extended)
        return streak, streak + 1
    return streak, streak


def _total(entries: list[Entry]) -> Standing:
    hints, seconds = sum(entry.hints for entry in entries), sum(entry.seconds for entry in entries)
    return Standing(entries[-1].user_id, entries[-1].name, len(entries), hints, seconds)
