"""A test with many costly cases runs a few of them in `make test`, and all of them in `make test-all`."""

import pytest


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def slow_except(quick, cases):
    assert all(case in cases for case in quick)
    return [case if case in quick else slow(case) for case in cases]
