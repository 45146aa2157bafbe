"""The command line, as a real process."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

KNIGHTQUEEN = Path(sys.executable).with_name("knightqueen")

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def heed_ctrl_c():
    """Tests that run in the background of a script would hand down its deafness to the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.slow
def test_ctrl_c_stops_a_count_that_would_take_years():
    command = [KNIGHTQUEEN, "count", "27", "--live"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as counting:
        try:
            while sum(psutil.Process(counting.pid).cpu_times()[:2]) < 2 and counting.poll() is None:
                time.sleep(0.1)
            counting.send_signal(signal.SIGINT)
            assert counting.wait(20) == 130 and "Traceback" not in counting.stderr.read()
        finally:
            counting.kill()
