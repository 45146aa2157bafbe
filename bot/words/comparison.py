"""Sentences and bars that compare the algorithms' work."""

from collections.abc import Sequence
from itertools import count

from bot.i18n import _, later
from bot.jobs.solving import Effort
from bot.requests.tour_request import LARGEST_SEARCHED
from bot.words import duration, knight

_METHODS = {
    "dfs": later("clockwise, on a stack"),
    "recursive": later("clockwise, by recursion"),
    "edges": later("edge squares first"),
    "warnsdorff": later("fewest exits first"),
    "auto": later("always answers"),
}
_LONGEST_BAR = 10  # as many squares as fit across a phone


def verdict(efforts: Sequence[Effort]) -> str:
    """The whole comparison in a sentence."""
    placements = {effort.algorithm: effort.placements for effort in efforts if effort.placements}
    quitters = [effort.algorithm for effort in efforts if effort.gave_up]
    finished = {algorithm: made for algorithm, made in placements.items() if algorithm not in quitters}
    most = max(placements.values())
    if not finished:
        return _("Every classic search gave up after {most:,} placements, yet auto found a tour.").format(most=most)

    fewest = min(finished.values())
    best = [algorithm for algorithm, made in finished.items() if made == fewest]
    worst = quitters or [algorithm for algorithm, made in finished.items() if made == most]
    if quitters:
        text = _("**{best}** found a tour in {fewest:,} placements, while {worst} gave up after {most:,}.")
    elif fewest == most:
        text = _("A tie: each classic search found a tour with the same number of placements.")
    else:
        text = _("**{best}** found a tour in {fewest:,} placements, while {worst} needed {most:,}: {factor}.")
    return text.format(
        best=_joined(best), worst=_joined(worst), fewest=fewest, most=most, factor=_factor(most / fewest)
    )


def reports(efforts: Sequence[Effort]) -> list[tuple[str, list[str]]]:
    """A heading and its lines for each algorithm, even one that did not run."""
    by_name, scale = {effort.algorithm: effort for effort in efforts}, _scale(efforts)
    return [(f"{name} · {_(method)}", _report(name, by_name.get(name), scale)) for name, method in _METHODS.items()]


def key(efforts: Sequence[Effort]) -> str | None:
    if not any(effort.backtracks for effort in efforts):
        return None
    text = _("The bars show backtracks. Each further red block multiplies them by about {scale}.")
    return text.format(scale=_scale(efforts))


def _report(algorithm: str, effort: Effort | None, scale: int) -> list[str]:
    if not effort:
        return [_("This search works on sides up to {most}.").format(most=LARGEST_SEARCHED[algorithm])]
    bar = "🟥" * _digits(effort.backtracks or 0, scale)
    ending = _("❌ **Gave up** after {time}, with nothing found") if effort.gave_up else _("✅ Found a tour in {time}")
    return list(filter(None, [bar, " · ".join(knight.counts(effort)), ending.format(time=duration(effort.seconds))]))


def _scale(efforts: Sequence[Effort]) -> int:
    """The finest at which the longest bar fits, so that small differences show as well as huge ones."""
    most = max(effort.backtracks or 0 for effort in efforts)
    return next(scale for scale in count(2) if _digits(most, scale) <= _LONGEST_BAR)


def _digits(number: int, base: int) -> int:
    return next(digits for digits in count() if number < base**digits)


def _factor(ratio: float) -> str:
    if ratio < 2:
        return _("{percent} more").format(percent=f"{max(ratio - 1, 0.01):.0%}")
    return _("{factor} times as many").format(factor=f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}")


def _joined(names: Sequence[str]) -> str:
    *others, last = names
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last
