"""The demo as a real process."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

KNIGHTQUEEN = [Path(sys.executable).with_name("knightqueen")]


@contextmanager
def running(program=KNIGHTQUEEN, port=0):
    """The process, with the page's address as `url`."""
    command = [*program, "demo", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as demo:
        try:
            demo.url = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            yield demo
        finally:
            demo.terminate()
    assert demo.returncode == 0
