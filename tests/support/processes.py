"""Real bot processes, pointed at a loopback Discord."""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
import time
from pathlib import Path

import psutil

from bot.workers import Lane
from tests.support.forking import fork_bot

# Runs before the bot's own code, so that nothing it sends can leave this machine.
SITECUSTOMIZE = """
import os, sys
if not any("multiprocessing" in word for word in sys.orig_argv):
    import discord, yarl
    host = os.environ["LOOPBACK_DISCORD"]
    discord.http.Route.BASE = f"http://{host}/api/v10"
    discord.asset.Asset.BASE = f"http://{host}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{host}/gateway")
    if os.path.exists("clock"):
        import datetime, pathlib, time, types, discord.ext.tasks
        time.time = lambda real=time.time: real() + float(pathlib.Path("clock").read_text())

        class Shifted(datetime.datetime):
            now = staticmethod(lambda zone=None: datetime.datetime.fromtimestamp(time.time(), zone))

        shifted = types.SimpleNamespace(**vars(datetime) | {"datetime": Shifted})
        discord.utils.datetime = discord.ext.tasks.datetime = shifted
"""


def workers_of(bot):
    """The children of the bot's fork server."""
    return [worker for child in psutil.Process(bot.pid).children() for worker in child.children()]


def quick_workers_of(bot, quicker_than=Lane.LONG):
    return [
        worker for worker in workers_of(bot) if worker.nice() - psutil.Process(bot.pid).nice() < quicker_than.value[0]
    ]


@contextlib.contextmanager
def slow_lanes_held(bot, starting_with=Lane.LONG):
    """Makes their jobs outlast the bot's patience, however quick the machine. A worker that starts later is free."""
    held = set(workers_of(bot)).difference(quick_workers_of(bot, starting_with))
    for worker in held:
        worker.suspend()
    yield
    for worker in held:
        worker.resume()


class RunsBots:
    """The part of `Discord` that starts and kills the bot."""

    script = Path(sys.executable).with_name("knightqueen")
    clock_shift = 0  # how many seconds Discord's clock is ahead of the real one
    forks = False  # which saves the imports, but shows nothing of how an interpreter starts and ends

    async def __aenter__(self):
        self.bots = []
        self._folder = tempfile.TemporaryDirectory()
        self.home = Path(self._folder.name)
        (self.home / "bot.log").touch()
        (self.home / "sitecustomize.py").write_text(SITECUSTOMIZE)
        return await super().__aenter__()

    async def __aexit__(self, *_):
        await self.kill_bots()
        await super().__aexit__()
        self._folder.cleanup()

    @property
    def log(self):
        return (self.home / "bot.log").read_text(encoding="utf-8")

    def clock(self):
        """The time by Discord's clock."""
        return time.time() + self.clock_shift

    def set_clock(self, moment, *, wrong=False):
        """For all bots, from which it runs on. Call it once before they start. Discord follows, unless it is wrong."""
        shift = moment.timestamp() - time.time()
        if not wrong:
            self.clock_shift = shift
        (self.home / "clock.new").write_text(str(shift))
        (self.home / "clock.new").replace(self.home / "clock")

    async def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain: {self.log[-600:]}"
            await asyncio.sleep(0.02)

    async def start_bot(self, **settings):
        """Start a bot and wait until it can be used."""
        known = len(self.gateway.logins)
        bot = await self.launch_bot(**settings)
        await self.until(lambda: bot.returncode is not None or (len(self.gateway.logins) > known and self.commands))
        assert bot.returncode is None, f"the bot did not start: {self.log[-600:]}"
        return bot

    async def launch_bot(self, **settings):
        """Run `script`. An empty setting is left unset, and a PYTHONPATH is added to the one that is needed."""
        extra_path = settings.pop("PYTHONPATH", None)
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "PYTHONPATH": os.pathsep.join(str(folder) for folder in (self.home, extra_path) if folder),
            "LOOPBACK_DISCORD": self.host,
            "DISCORD_TOKEN": "loopback",
            "DATABASE_URL": f"sqlite:///{self.home}/bot.db",
            **settings,
        }
        env = {key: value for key, value in env.items() if value}
        if self.forks and not extra_path:
            bot = await fork_bot(self.script, env, self.home)
        else:
            with (self.home / "bot.log").open("a") as log:
                bot = await asyncio.create_subprocess_exec(
                    self.script, "run", env=env, cwd=self.home, stdout=log, stderr=log, start_new_session=True
                )
        self.bots.append(bot)
        return bot

    async def kill_bots(self):
        """A power cut: SIGKILL to each bot started here, workers included."""
        while self.bots:
            bot = self.bots.pop()
            with contextlib.suppress(ProcessLookupError):
                os.killpg(bot.pid, signal.SIGKILL)
            await bot.wait()
        self.gateway.shards.clear()
