"""The last release, to measure against in the same run."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "73c13f3"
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
