"""The last release, to measure against in the same run."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "a59b015"
NOISE = 0.1  # the aim is to be no slower, but two runs of the same code differ by this share
CHECKOUT = Path(__file__).parents[2]


@contextmanager
def unpacked():
    """Its files, from git's history, in a temporary folder. `python -c` or `-m` started there imports them."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, stdout=subprocess.PIPE)
    if archive.returncode:
        raise SystemExit(f"This needs commit {COMMIT}. In a shallow clone, run: git fetch --unshallow")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


# Runs each line that it is sent, and answers with the CPU seconds that it took.
_TIMER = """
import sys, time
for line in sys.stdin:
    code = compile(line, "<benchmark>", "exec")
    began = time.process_time()
    exec(code)
    print(time.process_time() - began, flush=True)
"""


@contextmanager
def _timer(folder):
    command = [sys.executable, "-c", _TIMER]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def seconds(line):
            print(line, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


@contextmanager
def side_by_side():
    """A function that runs a line of Python here and in the release, and gives the CPU seconds of each.

    The two take turns, so that a machine whose speed varies is fair to both.
    """
    with unpacked() as release, _timer(CHECKOUT) as ours, _timer(release) as theirs:
        yield lambda line: (ours(line), theirs(line))
