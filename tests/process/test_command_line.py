"""The command line as a real process: where its output goes, and how much memory it takes."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.sweeps import slow

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on memory")


@pytest.fixture
def shell(tmp_path):
    def shell(line):
        environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        environment.pop("PYTHONUNBUFFERED", None)
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", line], cwd=tmp_path, env=environment, capture_output=True
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return shell


def test_the_version(shell):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert shell("knightqueen --version") == (0, f"knightqueen {project['version']}\n", "")


@pytest.mark.parametrize(
    "asked", ["tour 8", "--help", *map(slow, ["tour 300 --json", "tour 4", "queens 8", "compare 5", "count 8"])]
)
def test_a_full_disk_gets_one_sentence(shell, asked):
    assert shell(f"knightqueen {asked} > /dev/full") == (2, "", "Cannot write stdout: No space left on device\n")


def test_a_closed_pipe_gets_one_sentence(shell):
    assert shell("knightqueen tour 500 | head -c 3") == (2, "500", "Cannot write stdout: Broken pipe\n")


@pytest.mark.parametrize(
    ("block", "asked", "cause"),
    [
        ("touch a", "table a/b --up-to 10", "a/b: Not a directory"),
        slow("mkdir -p a/10.xz", "table a --up-to 10", "a/10.xz: Is a directory"),
        slow("mkdir a; ln -s /dev/full a/10.json", "table a --up-to 10", "a: No space left on device"),
        ("ln -s /dev/full a.png", "tour 8 -o a.png", "a.png: No space left on device"),
    ],
)
def test_a_blocked_path_gets_one_sentence(shell, block, asked, cause):
    assert shell(f"{block}; knightqueen {asked}") == (2, "", f"Cannot write {cause}\n")


@pytest.mark.parametrize("encoding", ["cp932", slow("cp1251")])
def test_redirected_output_is_utf_8(shell, encoding):
    status, out, _ = shell(f"PYTHONIOENCODING={encoding} knightqueen tour 4")
    assert status == 1 and "4×4" in out
    status, _, err = shell(f"PYTHONIOENCODING={encoding} knightqueen tour 8 z9")
    assert status == 2 and "8×8" in err


@pytest.mark.parametrize(
    ("asked", "least_bytes"),
    [("tour 4000 --json", 16_000_000 * 10), ("tour 5333333x3", 16_000_000 * 9), ("tour 3x5333333 -o a.png", 50)],
)
@pytest.mark.slow
def test_the_largest_requests_fit_in_500_mb(shell, asked, least_bytes):
    status, count, err = shell(f"ulimit -v {500_000_000 // 1024}; knightqueen {asked} | wc -c")
    assert (status, err) == (0, "") and int(count) > least_bytes
