"""Sentences about the daily puzzle and its results."""

from calendar import timegm
from datetime import date

from bot import formatting
from bot.daily.scores import ONE_DAY, Score, Standing
from bot.formatting import person
from bot.i18n import _, gettext_noop, ngettext
from bot.store.daily import Credit

_STAKES = {
    Credit.LATE: gettext_noop(
        "📅 This is yesterday's puzzle. It counts for your streak, and takes no place in the standings."
    ),
    Credit.NONE: gettext_noop("📅 This day is over, so its puzzle counts for nothing."),
    Credit.SEEN: gettext_noop("You saw this puzzle before /forget, so it counts for your streak but is unranked."),
}


def title(day: date) -> str:
    return _("Daily queens · {day}").format(day=day)


def timestamp(day: date, hour: int, style: str) -> str:
    """Discord shows it in the reader's own time: `t` as a time of day, `R` as "in 3 hours"."""
    return f"<t:{timegm(day.timetuple()) + 3600 * hour}:{style}>"


def next_puzzle(today: date) -> str:
    when = {"time": timestamp(today + ONE_DAY, 0, "t"), "wait": timestamp(today + ONE_DAY, 0, "R")}
    return _("The next puzzle comes at {time}, {wait}.").format(**when)


def status(day: date, score: Score, opened: bool) -> list[str]:
    """Say what a solve would count for, under a board that is still being played."""
    if score.result:
        return [_("This is a replay: your first result stands.")]
    if not opened:
        return [_stakes(score)]
    if score.credit is not Credit.RANKED:
        return [_stakes(score), *_outlook(day, score)]
    clock = _("⏱️ Your clock is running. Fewest hints wins, then the quickest, until the next puzzle at {time}.")
    return [clock.format(time=timestamp(day + ONE_DAY, 0, "t")), streak_reminder(score)]


def clock_warning(score: Score) -> str:
    """On a phone the lines of `status` are above the screen, so this repeats their point above the buttons."""
    return _("⏱️ Timed. The fewest hints wins.") if score.credit is Credit.RANKED and not score.result else ""


def ending(day: date, score: Score) -> list[str]:
    heading = _("**Solved!**") if score.just_solved else _("**Solved.** Your first result is the one that stands:")
    return [heading, *result_lines(score), _stakes(score), *_outlook(day, score)]


def result_lines(score: Score) -> list[str]:
    if not (result := score.result):
        return []
    spent = [formatting.clock_time(result.seconds), formatting.moves(result.moves), formatting.hints(result.hints)]
    return [f"⏱️ {' · '.join(spent)}", streak(score.streak) if score.streak else ""]


def streak_reminder(score: Score) -> str:
    text = _("Solve **Yesterday** too, to keep your streak of {days}.")
    return text.format(days=day_count(score.at_stake)) if score.at_stake else ""


def time_and_hints(hints: int, seconds: int) -> str:
    return f"{formatting.clock_time(seconds)} · {formatting.hints(hints)}"


def day_count(count: int) -> str:
    return ngettext("{count:,} day", "{count:,} days", count).format(count=count)


def streak(count: int) -> str:
    return _("🔥 Streak: {days}").format(days=day_count(count))


def standing_line(standing: Standing) -> str:
    return f"{person(standing.name)} · {time_and_hints(standing.hints, standing.seconds)}"


def _stakes(score: Score) -> str:
    """Explain why a solve is not ranked. Return an empty string if it is."""
    return _(_STAKES[score.credit]) if score.credit in _STAKES else ""


def _outlook(day: date, score: Score) -> list[str]:
    return [streak_reminder(score), next_puzzle(day)] if day == score.today else []
