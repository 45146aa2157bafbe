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


def test_ctrl_c_stops_a_count_that_would_take_years():
    with subprocess.Popen([KNIGHTQUEEN, "count", "27", "--live"], stderr=subprocess.PIPE, text=True) as counting:
        try:
            while sum(psutil.Process(counting.pid).cpu_times()[:2]) < 2 and counting.poll() is None:
                time.sleep(0.1)
            counting.send_signal(signal.SIGINT)
            assert counting.wait(20) == 130 and "Traceback" not in counting.stderr.read()
        finally:
            counting.kill()
