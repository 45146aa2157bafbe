"""The daily puzzle: a person's own game for each date, with a clock, a result and a streak."""

from dataclasses import dataclass, replace
from datetime import date

from bot.games import play, streaks
from bot.games.kinds import QUEENS, AnyQueens
from bot.games.match import Match, Player
from bot.games.outcomes import Event, Outcome
from bot.games.play import Intent, Wish
from bot.games.streaks import ONE_DAY
from bot.store import daily as store
from bot.store import puzzles, records
from bot.store.daily import Attempt, Credit, Result
from bot.store.games import Home, Shelf
from bot.store.records import Record
from bot.store.transaction import Transaction
from solvers.play import Stage


@dataclass(frozen=True)
class Sitting:
    """Who is playing which day's puzzle, and in which server."""

    player: Player
    day: date
    guild_id: int | None

    @property
    def home(self) -> Home:
        return Home(self.player.id, True, f"daily {self.day}")


@dataclass(frozen=True)
class Score:
    """How a person stands with one day's puzzle."""

    today: date
    result: Result | None
    credit: Credit  # of the result, or what a solve would earn now
    streak: int  # the whole run that the day is part of
    yesterday_solved: bool
    at_stake: int  # the run that yesterday's would carry on
    just_solved: bool = False


Scored = tuple[Outcome[AnyQueens], Score]


def stored_puzzle(transaction: Transaction, day: date) -> AnyQueens | None:
    return QUEENS.stored.read(puzzles.look(transaction, day))


def keep_puzzle(transaction: Transaction, day: date, made: AnyQueens) -> AnyQueens:
    """The first to be stored is the day's puzzle for good."""
    puzzle = QUEENS.stored.read(puzzles.claim(transaction, day)) or made
    puzzles.save(transaction, day, QUEENS.stored.write(puzzle))
    return puzzle


def open_puzzle(transaction: Transaction, sitting: Sitting, wish: Wish[AnyQueens]) -> Scored:
    """The person's stored game, solved or not, or else the wished one."""
    if match := QUEENS.read(Shelf(transaction, sitting.home).claim()):
        return _scored(transaction, sitting, Outcome(match, Event.JOINED))
    return _scored(transaction, sitting, play.begin(transaction, QUEENS, sitting.home, sitting.player, wish))


def replay(transaction: Transaction, sitting: Sitting, match_id: int) -> Scored:
    """Begin a solved puzzle again, as the match with this id."""
    match = play.stored_match(Shelf(transaction, sitting.home), QUEENS)
    wish = Wish(match_id, match.game.opening())
    return _scored(transaction, sitting, play.begin(transaction, QUEENS, sitting.home, sitting.player, wish))


def act(transaction: Transaction, sitting: Sitting, intent: Intent[AnyQueens]) -> Scored:
    return _scored(transaction, sitting, play.act(transaction, QUEENS, sitting.home, sitting.player, intent))


def score(transaction: Transaction, user_id: int, day: date) -> Score:
    today = transaction.today
    attempts = store.attempts_since(transaction, user_id, min(day, today - 2 * ONE_DAY))
    result = attempts[day].result if day in attempts else None
    return Score(
        today,
        result,
        result.credit if result else _credit(transaction, user_id, day),
        streaks.through(attempts, day),
        bool(streaks.up_to(attempts, today - ONE_DAY)),
        streaks.at_stake(attempts, today),
    )


def _scored(transaction: Transaction, sitting: Sitting, outcome: Outcome[AnyQueens]) -> Scored:
    """Start the clock, or stop it at the first solve. The game is claimed by now, and that guards its attempt too."""
    user_id, day, now = sitting.player.id, sitting.day, transaction.now
    before = store.attempts_since(transaction, user_id, day).get(day, Attempt(now, now))
    started_at = before.started_at - max(0, before.touched_at - now)  # if the host's clock has stepped back, so do we
    first_solve = outcome.match.game.stage is Stage.SOLVED and not before.result
    result = _record_solve(transaction, sitting, outcome.match, now - started_at) if first_solve else None
    store.save(transaction, user_id, day, Attempt(started_at, now, result))
    if sitting.guild_id:
        store.enter_server(transaction, user_id, day, sitting.guild_id, sitting.player.name)
    return outcome, replace(score(transaction, user_id, day), just_solved=first_solve)


def _record_solve(transaction: Transaction, sitting: Sitting, match: Match[AnyQueens], seconds: int) -> Result:
    user_id = sitting.player.id
    if (credit := _credit(transaction, user_id, sitting.day)) is Credit.NONE:
        return Result(seconds, match.moves, match.hints, 0, credit)
    before = records.claim(transaction, user_id)  # first, so that two days solved at once see each other
    streak, run = streaks.extend(transaction, user_id, sitting.day)
    effort = None if credit is Credit.SEEN else (match.hints, seconds)
    best = min(filter(None, [before.best, effort]), default=None)
    records.save(transaction, user_id, Record(before.solves + 1, max(before.longest_streak, run), best))
    return Result(seconds, match.moves, match.hints, streak, credit)


def _credit(transaction: Transaction, user_id: int, day: date) -> Credit:
    if day < transaction.today:
        return Credit.LATE if day + ONE_DAY == transaction.today else Credit.NONE
    return Credit.SEEN if store.has_seen(transaction, user_id, day) else Credit.RANKED
