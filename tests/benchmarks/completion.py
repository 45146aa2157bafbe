"""Completing random positions of queens, beside OR-Tools' CP-SAT on the same positions."""

import random
from collections import Counter, defaultdict
from itertools import product
from statistics import median
from time import process_time

from solvers import queens
from tests.support import referee

_COMPARED, _COUNT = 21, 200  # CP-SAT takes seconds for some positions, so it gets fewer
_PATIENCE = 20  # seconds for CP-SAT; a position that takes longer counts as that long


def lines_through(size, square):
    rank, file = divmod(square, size)
    return ("rank", rank), ("file", file), ("rising", file - rank), ("falling", file + rank)


def positions(size, count, seed=1):
    """From one queen to 90% of them, each on a random safe square. Such a position need not have a completion."""
    chance = random.Random(seed)
    for index in range(count):
        wanted, given, held = 1 + round(index / (count - 1) * (0.9 * size - 1)), [], set()
        for _try in range(20 * size * size):  # the safe squares may run out first
            if len(given) == wanted:
                break
            square = chance.randrange(size * size)
            if held.isdisjoint(lines := lines_through(size, square)):
                held.update(lines)
                given.append(square)
        yield given


def ours(size, given):
    """The verdict, and the seconds that it took."""
    began = process_time()
    try:
        files = queens.complete(size, given)
    except queens.Undecided:
        return "undecided", process_time() - began
    taken = process_time() - began
    if files:
        assert referee.is_solution([(file, rank) for rank, file in enumerate(files)], size)
        assert all(files[queen // size] == queen % size for queen in given)
    return "completed" if files else "no solution", taken


def cp_sat(size, given):
    """A Boolean for each safe square, on one thread. The time to build the model is not counted.

    Of the models and settings that we tried, these are the quickest. OR-Tools' own N queens example is far slower.
    """
    from ortools.sat.python import cp_model  # imported late, so that the other benchmarks run without it

    model, solver, on_line = cp_model.CpModel(), cp_model.CpSolver(), defaultdict(list)
    held = {line for queen in given for line in lines_through(size, queen)}
    for square in range(size * size):
        if held.isdisjoint(lines := lines_through(size, square)):
            has_queen = model.new_bool_var("")
            for line in lines:
                on_line[line].append(has_queen)
    for line in product(("rank", "file"), range(size)):
        if line not in held:
            model.add_exactly_one(on_line.pop(line, []))
    for diagonal in on_line.values():
        model.add_at_most_one(diagonal)
    settings = solver.parameters
    settings.num_workers, settings.max_time_in_seconds, settings.cp_model_presolve = 1, _PATIENCE, False
    settings.linearization_level = settings.symmetry_level = settings.cp_model_probing_level = 0
    began = process_time()
    verdicts = {cp_model.OPTIMAL: "completed", cp_model.INFEASIBLE: "no solution"}
    return verdicts.get(solver.solve(model), "undecided"), process_time() - began


def completion(report):
    pairs = [(ours(300, given), cp_sat(300, given)) for given in positions(300, _COMPARED)]
    assert not any({mine[0], theirs[0]} == {"completed", "no solution"} for mine, theirs in pairs)
    mine, theirs = (median(taken for _verdict, taken in side) for side in zip(*pairs, strict=True))
    report.at_least("completing a position of size 300, median against CP-SAT", mine, theirs, 20)
    for size in (300, 1000):
        verdicts, times = zip(*(ours(size, given) for given in positions(size, _COUNT)), strict=True)
        mix = "; ".join(f"{name}: {count}" for name, count in Counter(verdicts).most_common())
        undecided, detail = verdicts.count("undecided"), f"({mix}; median {1000 * median(times):.0f} ms)"
        report.row(f"  left undecided at size {size:,}", f"{undecided} of {_COUNT}", undecided <= _COUNT / 100, detail)
        report.at_most("  the slowest", 1000 * max(times), 5000, " ms")
