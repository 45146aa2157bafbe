"""Sentences and bars that compare the algorithms' work."""

from collections.abc import Sequence
from itertools import count

from bot.formatting import duration
from bot.i18n import _, gettext_noop
from bot.tour import words
from bot.tour.job.solving import SearchStats
from bot.tour.request import LARGEST_SEARCHED

_METHODS = {
    "dfs": gettext_noop("clockwise, on a stack"),
    "recursive": gettext_noop("clockwise, by recursion"),
    "edges": gettext_noop("edge squares first"),
    "warnsdorff": gettext_noop("fewest exits first"),
    "auto": gettext_noop("always answers"),
}
_LONGEST_BAR = 10  # as many squares as fit across a phone


def verdict(all_stats: Sequence[SearchStats]) -> str:
    """The whole comparison in a sentence."""
    placements = {stats.algorithm: stats.placements for stats in all_stats if stats.placements}
    gave_up_names = [stats.algorithm for stats in all_stats if stats.gave_up]
    finished = {algorithm: made for algorithm, made in placements.items() if algorithm not in gave_up_names}
    most = max(placements.values())
    if not finished:
        return _("Every classic search gave up after {most:,} placements, yet auto found a tour.").format(most=most)

    fewest = min(finished.values())
    best = [algorithm for algorithm, made in finished.items() if made == fewest]
    worst = gave_up_names or [algorithm for algorithm, made in finished.items() if made == most]
    if gave_up_names:
        text = _("**{best}** found a tour in {fewest:,} placements, while {worst} gave up after {most:,}.")
    elif fewest == most:
        text = _("A tie: each classic search found a tour with the same number of placements.")
    else:
        text = _("**{best}** found a tour in {fewest:,} placements, while {worst} needed {most:,}: {factor}.")
    return text.format(
        best=_joined(best), worst=_joined(worst), fewest=fewest, most=most, factor=_factor(most / fewest)
    )


def reports(all_stats: Sequence[SearchStats]) -> list[tuple[str, list[str]]]:
    """A heading and its lines for each algorithm, even one that did not run."""
    by_name = {stats.algorithm: stats for stats in all_stats}
    scale = _scale(all_stats)
    return [(f"{name} · {_(method)}", _report(name, by_name.get(name), scale)) for name, method in _METHODS.items()]


def legend(all_stats: Sequence[SearchStats]) -> str | None:
    if not any(stats.backtracks for stats in all_stats):
        return None
    text = _("The bars show backtracks. Each extra red block means about {scale} times as many.")
    return text.format(scale=_scale(all_stats))


def _report(algorithm: str, stats: SearchStats | None, scale: int) -> list[str]:
    if not stats:
        return [_("For this search, the board's sides can be at most {most}.").format(most=LARGEST_SEARCHED[algorithm])]
    lines = []
    if stats.backtracks:
        lines.append("🟥" * _bar_length(stats.backtracks, scale))
    if stats.gave_up:
        lines.append(" · ".join(words.step_counts(stats)))
        lines.append(_("❌ **Gave up** after {time}").format(time=duration(stats.seconds)))
    else:
        lines.append(words.work(stats))
    return lines


def _scale(all_stats: Sequence[SearchStats]) -> int:
    """The smallest base of the logarithmic scale at which the longest bar fits, so that small differences show."""
    most = max(stats.backtracks or 0 for stats in all_stats)
    return next(scale for scale in count(2) if _bar_length(most, scale) <= _LONGEST_BAR)


def _bar_length(backtracks: int, scale: int) -> int:
    """How many digits the number has in base `scale`, so that each block stands for `scale` times as many."""
    return next(digits for digits in count() if backtracks < scale**digits)


def _factor(ratio: float) -> str:
    if ratio < 2:
        return _("{percent} more").format(percent=f"{max(ratio - 1, 0.01):.0%}")
    return _("{factor} times as many").format(factor=f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}")


def _joined(names: Sequence[str]) -> str:
    *others, last = names
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last
