"""The daily puzzle: a person's own game of queens for each date, with a clock, a result and a streak."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.games import play
from bot.games.kinds import QUEENS
from bot.games.match import Player
from bot.games.outcomes import Event, Outcome
from bot.games.play import Intent, Wish
from bot.store import daily as store
from bot.store.daily import Attempt, Result
from bot.store.games import Home, Shelf
from bot.store.transaction import Transaction
from solvers.play import Stage
from solvers.queens.game import Game

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Sitting:
    """Who is playing which day's puzzle, and in which server."""

    player: Player
    day: date
    guild_id: int | None

    @property
    def home(self) -> Home:
        return Home(self.player.id, True, f"daily {self.day}")


Scored = tuple[Outcome[Game], Result | None]


def is_interrupted(transaction: Transaction, sitting: Sitting) -> bool:
    """Whether it has moves but no result, and the next day's is unopened."""
    attempts = store.attempts_since(transaction, sitting.player.id, sitting.day)
    match = QUEENS.read(Shelf(transaction, sitting.home).look())
    return bool(match and match.moves) and list(attempts) == [sitting.day] and not attempts[sitting.day].result


def result_of(transaction: Transaction, sitting: Sitting) -> Result | None:
    attempt = store.attempts_since(transaction, sitting.player.id, sitting.day).get(sitting.day)
    return attempt.result if attempt else None


def open_puzzle(transaction: Transaction, sitting: Sitting, wish: Wish[Game]) -> Scored:
    """The stored game, solved or not, so that a date's puzzle never changes; or else the wished one."""
    if match := QUEENS.read(Shelf(transaction, sitting.home).claim()):
        return _score(transaction, sitting, Outcome(match, Event.JOINED))
    return _score(transaction, sitting, play.begin(transaction, QUEENS, sitting.home, sitting.player, wish))


def replay(transaction: Transaction, sitting: Sitting, match_id: int) -> Scored:
    """Begin a solved puzzle again, as the match with this id."""
    match = play.stored_match(Shelf(transaction, sitting.home), QUEENS)
    wish = Wish(match_id, match.game.opening(), any_will_do=True)
    return _score(transaction, sitting, play.begin(transaction, QUEENS, sitting.home, sitting.player, wish))


def act(transaction: Transaction, sitting: Sitting, intent: Intent[Game]) -> Scored:
    return _score(transaction, sitting, play.act(transaction, QUEENS, sitting.home, sitting.player, intent))


def _score(transaction: Transaction, sitting: Sitting, outcome: Outcome[Game]) -> Scored:
    """Start the clock, or stop it at the first solve. The game is claimed by now, and that guards its attempt too."""
    user_id, day, match, now = sitting.player.id, sitting.day, outcome.match, transaction.now
    before = store.attempts_since(transaction, user_id, day).get(day, Attempt(now, now))
    started_at = before.started_at - max(0, before.touched_at - now)  # if the host's clock has stepped back, so do we
    result = before.result
    if match.game.stage is Stage.SOLVED and not result:
        result = Result(now - started_at, match.moves, match.hints, _extend_streak(transaction, user_id, day))
    store.save(transaction, user_id, day, Attempt(started_at, now, result))
    if sitting.guild_id:
        store.enter_server(transaction, user_id, day, sitting.guild_id, sitting.player.name)
    return outcome, result


def _extend_streak(transaction: Transaction, user_id: int, day: date) -> int:
    """Each solved day holds the streak up to it, so a streak outlives the removal of its early days."""
    attempts = store.attempts_since(transaction, user_id, day - ONE_DAY)
    results = {solved_on: attempt.result for solved_on, attempt in attempts.items() if attempt.result}
    streak = results[day - ONE_DAY].streak + 1 if day - ONE_DAY in results else 1
    # Finishing a puzzle late joins up the days after it.
    later = day + ONE_DAY
    while later in results:
        longer = replace(results[later], streak=streak + (later - day).days)
        store.save(transaction, user_id, later, replace(attempts[later], result=longer))
        later += ONE_DAY
    return streak
