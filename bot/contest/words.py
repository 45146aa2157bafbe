"""Sentences about a contest's board, its results and its standings."""

from datetime import date

from bot import formatting
from bot.contest.puzzles import game_of
from bot.contest.scores import Score, Streak
from bot.contest.timetable import Today
from bot.games.colours import words as colours_words
from bot.games.words import short_name
from bot.i18n import _, ngettext
from bot.store.attempts import Attempt, Credit, Ranking, Standing
from bot.store.contests import Contest

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def title(contest: Contest) -> str:
    if contest.day:
        return _("Daily queens · {day}").format(day=contest.day)
    return _("Race · {game}").format(game=colours_words.title(game_of(contest)))


def not_yet(today: date) -> str:
    return _("That day has not come yet. Today's puzzle is that of {day}.").format(day=today)


def next_puzzle(today: Today) -> str:
    """Discord shows a time in the reader's own zone: `t` as a time of day, and `R` as "in 3 hours"."""
    text = _("The next puzzle comes at {time}, {wait}.")
    return text.format(time=f"<t:{today.ends_at}:t>", wait=f"<t:{today.ends_at}:R>")


def stakes(score: Score) -> list[str]:
    """What a solve would count for, above a board that has just been opened."""
    return [what_counts(score), *_outlook(score)]


def what_counts(score: Score) -> str:
    return _why_unranked(score) or _("⏱️ Your clock is running. The fewest hints wins, then the shortest time.")


def tag(score: Score) -> str:
    """`what_counts` in one word."""
    return _("⏱️ Timed.") if score.credit is Credit.RANKED else _("Unranked.")


def _why_unranked(score: Score) -> str:
    match score.credit:
        case Credit.LATE:
            return _("📅 This is yesterday's puzzle. It counts for your streak, and takes no place in the standings.")
        case Credit.SEEN:
            return _("You had seen this board before your clock started, so it is unranked.")
        case Credit.NONE if score.contest.day:
            return _("📅 This day is over, so its puzzle counts for nothing.")
        case Credit.NONE:
            return _("A race is ranked only for its first two days, so this is unranked.")
    return ""


def ending(score: Score) -> list[str]:
    lines = [_("**Solved!**"), figures(score.attempt), _why_unranked(score)]
    if score.streak and score.attempt.streak:
        lines.append(streak(max(score.streak.length, score.attempt.streak)))
    if score.ranking and score.ranking.count == 1:
        lines.append(_("You are the first to finish."))
    elif score.ranking:
        place = _("Your place: **{place:,} of {count:,}** so far.")
        lines.append(place.format(place=score.ranking.listed[0].place, count=score.ranking.count))
    return [*lines, *_outlook(score)]


def figures(attempt: Attempt) -> str:
    spent = [formatting.clock_time(attempt.seconds), formatting.moves(attempt.moves), formatting.hints(attempt.hints)]
    return f"⏱️ {' · '.join(spent)}"


def time_and_hints(hints: int, seconds: int) -> str:
    return f"{formatting.clock_time(seconds)} · {formatting.hints(hints)}"


def streak(count: int) -> str:
    return _("🔥 Streak: {days}").format(days=day_count(count))


def streak_reminder(run: Streak) -> str:
    if not run.at_stake:
        return ""
    return _("Solve **Yesterday** too, to keep your streak of {days}.").format(days=day_count(run.at_stake))


def day_count(count: int) -> str:
    return ngettext("{count:,} day", "{count:,} days", count).format(count=count)


def leaders(ranking: Ranking) -> list[str]:
    """A line for each person who is listed, and one for the rest. Each fits the width of a phone."""
    lines = [_leader(standing) for standing in ranking.listed]
    rest = ranking.count - len(ranking.listed)
    if rest:
        lines.append(_("…and {count:,} more").format(count=rest))
    return lines


def progress(finished: int, playing: int) -> str | None:
    if not finished and not playing:
        return None
    text = _("Finished: {finished:,} · Still playing: {playing:,}\nRanked by fewest hints, then by time.")
    return text.format(finished=finished, playing=playing)


def _leader(standing: Standing) -> str:
    place = _MEDALS.get(standing.place, f"**{standing.place}.**")
    return f"{place} {short_name(standing.name)} · {time_and_hints(standing.hints, standing.seconds)}"


def _outlook(score: Score) -> list[str]:
    """What comes after today's daily puzzle. Other contests have no such lines."""
    if not score.streak or score.contest.day != score.today.day:
        return []
    return [streak_reminder(score.streak), next_puzzle(score.today)]
