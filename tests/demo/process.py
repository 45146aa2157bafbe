"""The demo as a real process."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

KNIGHTQUEEN = [Path(sys.executable).with_name("knightqueen")]
WITH_PROBES = [sys.executable, "-m", "tests.demo.probes"]


@contextmanager
def running(program=KNIGHTQUEEN, port=0):
    """The process, with the page's address as `url`."""
    command = [*program, "demo", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as demo:
        try:
            demo.url = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            demo.stdout.readline()  # "Ctrl-C ends it."
            yield demo
        finally:
            demo.terminate()
    assert demo.returncode == 0


def start_afresh(demo):
    """Pages that open after this get new people in an empty channel. The demo must be running `WITH_PROBES`."""
    demo.send_signal(signal.SIGUSR1)
    assert demo.stdout.readline() == "ready\n"
