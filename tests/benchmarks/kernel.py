"""The counting kernel against that of the last release."""

from tests.benchmarks import release
from tests.support.known import QUEENS


def counting_kernel(report):
    """CPU time on one thread, with the cutting into parts but without the compiling."""
    count = "counting.total([kernel.tally(part.allowed, part.marked) for part in counting.parts(16)])"
    with release.side_by_side() as race:
        race("from solvers.queens import counting, kernel; kernel.tally([1], [0])")
        in_turn = [race(f"assert {count} == {QUEENS['total']['16']}") for _ in range(8)]
    ours, theirs = map(min, zip(*in_turn, strict=True))
    report.at_least(f"count of 16, one thread, against {release.COMMIT}", ours, theirs, 2, "s")
