from solvers.queens import Undecided


def run_out(given, number):
    """A job whose search runs out. It is here because a worker would take seconds to import a module of tests."""
    raise Undecided
