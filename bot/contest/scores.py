"""Playing against the clock, and what a solve counts for. Each public function runs inside one transaction.

Each solved daily stores the streak up to its day, so a streak survives when its early days are deleted.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bot.contest.puzzles import game_of
from bot.contest.timetable import Today, today_in
from bot.games import play
from bot.games.colours.kind import COLOURS
from bot.games.match import Outcome, Player
from bot.store import attempts, contests, matches, posts
from bot.store.attempts import Attempt, Credit, Ranking, Record
from bot.store.contests import Contest
from bot.store.matches import Family, Owner
from bot.store.tables import RACE_STANDINGS
from bot.store.transaction import ONE_DAY, Transaction
from solvers.queens.game import Place

_BEST_FIRST = list(Credit)


@dataclass(frozen=True)
class Streak:
    length: int  # 0 unless it includes yesterday or a later day
    at_stake: int  # the streak that is lost unless yesterday's puzzle is solved
    yesterday_solved: bool


@dataclass(frozen=True)
class Score:
    """How a person stands in one contest."""

    contest: Contest
    attempt: Attempt
    credit: Credit  # what the result counts for, or what a solve would count for now
    today: Today
    streak: Streak | None  # only a daily has one
    ranking: Ranking | None  # only for a ranked result in a race. It lists nobody but this person
    just_solved: bool


def open_contest(
    transaction: Transaction, player: Player, guild_id: int | None, contest: Contest
) -> tuple[Outcome[Any], Score]:
    """Opens the person's attempt, solved or not. If they have none, their clock starts."""
    attempt = attempts.get(transaction, contest_id=contest.id, user_id=player.id)
    if attempt and attempt.match_id and matches.get(transaction, attempt.match_id):
        outcome = play.resume(transaction, player, attempt.match_id)
        attempt = attempts.get(transaction, match_id=attempt.match_id)  # a move may have come before we got the lock
    else:
        game = game_of(contest)
        if attempt and attempt.credit:  # they have solved it, but the match has expired
            game = game.apply(Place(game.answer))
        outcome = play.begin(transaction, player, Owner(player.id, personal=True), Family.TIMED, COLOURS, game)
    if not attempt:
        is_fair = not contests.has_seen(transaction, player.id, contest.fingerprint)
        contests.note_seen(transaction, player.id, contest.fingerprint)
        now = transaction.now
        attempt = Attempt(contest.id, player.id, match_id=None, is_fair=is_fair, started_at=now, touched_at=now)
    attempt = replace(attempt, match_id=outcome.match.id)
    return outcome, _keep_score(transaction, player, guild_id, contest, attempt, outcome)


def act(
    transaction: Transaction, player: Player, guild_id: int | None, match_id: int, request: play.Request
) -> tuple[Outcome[Any], Score]:
    outcome = play.act(transaction, player, match_id, request)  # its lock on the match protects the attempt too
    attempt = attempts.get(transaction, match_id=match_id)
    contest = contests.get(transaction, attempt.contest_id) if attempt else None
    if not attempt or not contest:
        raise play.expired()
    return outcome, _keep_score(transaction, player, guild_id, contest, attempt, outcome)


def streak_of(transaction: Transaction, user_id: int, today: date) -> Streak:
    """Days after `today` count too, since the person may have solved them in a server further east."""
    yesterday = today - ONE_DAY
    solved = attempts.streaks_since(transaction, user_id, yesterday - ONE_DAY)
    length = max((attempt.streak for day, attempt in solved.items() if day >= yesterday), default=0)
    at_stake = 0 if yesterday in solved else _streak_up_to(solved, yesterday - ONE_DAY)
    return Streak(length, at_stake, yesterday in solved)


def _keep_score(
    transaction: Transaction,
    player: Player,
    guild_id: int | None,
    contest: Contest,
    before: Attempt,
    outcome: Outcome[Any],
) -> Score:
    """Brings the attempt up to date with its match, and says how the person now stands."""
    now = transaction.now
    match = outcome.match
    is_daily = contest.day is not None
    today = today_in(transaction, guild_id if is_daily else None)

    # If the host's clock was set back, the start moves back as far, so that the time already spent is kept.
    set_back = max(0, before.touched_at - now)
    attempt = replace(before, started_at=before.started_at - set_back, touched_at=now)
    just_solved = match.is_won and not before.credit
    if just_solved:
        attempt = replace(attempt, seconds=now - attempt.started_at, moves=match.moves, hints=match.hints)
    attempts.save(transaction, attempt)

    standings_id = guild_id if is_daily else RACE_STANDINGS  # outside a server, a daily has no standings
    if standings_id is not None and (just_solved or outcome.is_opening):
        attempts.enter(transaction, attempt, standings_id, name=player.name)
    # A date that is over in one server may still be today in another, so opening a solved daily there can rank it.
    reopens_solved_daily = is_daily and outcome.is_opening and attempt.credit is not None
    if just_solved or reopens_solved_daily:
        attempt = _settle(transaction, contest, attempt, today.day)

    streak = ranking = None
    if is_daily:
        streak = streak_of(transaction, player.id, today.day)
    elif attempt.credit is Credit.RANKED:
        ranking = attempts.race_ranking(transaction, contest.id, most=0, user_id=player.id)
    credit = attempt.credit or _credit(contest, attempt, today.day, now)
    return Score(contest, attempt, credit, today, streak, ranking, just_solved)


def _credit(contest: Contest, attempt: Attempt, today: date, now: int) -> Credit:
    """What a solve would count for now, in a place where the date is `today`. All the rules of fairness are here."""
    days_late = (today - contest.day).days if contest.day else 0
    if days_late > 1 or now >= contest.ends_at:
        return Credit.NONE
    if not attempt.is_fair:
        return Credit.SEEN
    return Credit.LATE if days_late == 1 else Credit.RANKED


def _settle(transaction: Transaction, contest: Contest, attempt: Attempt, today: date) -> Attempt:
    """Gives a solve its credit, and ranks it in each set of standings where it deserves that.

    Servers differ in which date is today. The solve gets the best credit that it has here or in any that it entered.
    """
    now = transaction.now
    by_server = {}
    for guild_id in attempts.unranked_entries(transaction, attempt):
        by_server[guild_id] = _credit(contest, attempt, today_in(transaction, guild_id).day, now)
    here = _credit(contest, attempt, today, now)
    best = min(attempt.credit or Credit.NONE, here, *by_server.values(), key=_BEST_FIRST.index)
    attempt = replace(attempt, credit=best)

    is_in_totals = attempt.streak > 0
    if contest.day and best is not Credit.NONE and not is_in_totals:
        attempt = _add_to_totals(transaction, contest.day, game_of(contest).size, attempt)
    attempts.save(transaction, attempt)

    for guild_id, credit in by_server.items():
        if credit is not Credit.RANKED:
            continue
        attempts.enter(transaction, attempt, guild_id, ranked=True)
        if contest.day:
            posts.extend_streak(transaction, guild_id, contest.day)
            posts.mark_outdated(transaction, guild_id)
    return attempt


def _add_to_totals(transaction: Transaction, day: date, size: int, attempt: Attempt) -> Attempt:
    """Counts a solved daily in the person's record, and returns the attempt with its streak."""
    # The lock comes first, so that when two days are solved at once, the second solve sees the first.
    record = attempts.lock_record(transaction, attempt.user_id)
    solved = attempts.streaks_since(transaction, attempt.user_id, day - ONE_DAY)
    attempt = replace(attempt, streak=_streak_up_to(solved, day - ONE_DAY) + 1)

    # If this day fills a gap, the days that follow it get longer streaks too.
    length = attempt.streak
    later = day + ONE_DAY
    while later in solved:
        length += 1
        attempts.set_streak(transaction, solved[later], length)
        later += ONE_DAY

    bests = dict(record.bests)
    if attempt.is_fair:
        effort = [attempt.hints, attempt.seconds]
        bests[str(size)] = min(effort, bests.get(str(size), effort))
    record = Record(record.solves + 1, max(record.longest_streak, length), bests)
    attempts.save_record(transaction, attempt.user_id, record)
    return attempt


def _streak_up_to(solved: Mapping[date, Attempt], day: date) -> int:
    return solved[day].streak if day in solved else 0
