"""The bot in a process of its own, forked from one that has done the imports, which are most of what a start costs."""

import asyncio
import gc
import multiprocessing.forkserver
import os
import runpy
import signal
import sys
from contextlib import suppress

# Not bot.client, which would take hold of the clock before a test can set it.
LOADED = [
    "bot.cli",
    "bot.contest.schedule",
    "bot.settings",
    "aiohttp.web",
    "sqlalchemy.dialects.sqlite",
]


class Forked:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, process):
        self._process, self.pid = process, process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def start_fork_server():
    """A process has one, so the first to start it chooses what it imports. The tests' own workers share it."""
    multiprocessing.set_forkserver_preload([__name__, *LOADED])
    multiprocessing.forkserver.ensure_running()


async def fork_bot(script, env, home):
    process = multiprocessing.get_context("forkserver").Process(target=_run, args=(str(script), env, str(home)))
    process.start()
    with suppress(ProcessLookupError):
        while os.getpgid(process.pid) != process.pid:  # until then, a signal to its group would miss it
            await asyncio.sleep(0.005)
    return Forked(process)


def _run(script, env, home):
    """Does what a shell and a new interpreter would."""
    gc.freeze()
    os.setsid()
    os.chdir(home)
    os.environ.clear()
    os.environ.update(env)
    log = os.open("bot.log", os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(log, stream)
    sys.argv, sys.orig_argv = [script, "run"], [sys.executable, script, "run"]
    sys.path.insert(0, home)
    runpy.run_path("sitecustomize.py")
    assert "//127.0.0.1:" in sys.modules["discord"].http.Route.BASE, "the bot must not look for the real Discord"
    runpy.run_path(script, run_name="__main__")
