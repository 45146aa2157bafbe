import subprocess
import sys

OPEN_AND_TELL = """
import sys
from bot.store import engines, schema

schema.migrate(engines.for_url(sys.argv[1])[0])
print("alembic" in sys.modules)
"""


def test_alembic_is_loaded_only_when_there_is_something_to_migrate(tmp_path):
    command = [sys.executable, "-c", OPEN_AND_TELL, f"sqlite:///{tmp_path}/bot.db"]
    assert [subprocess.check_output(command, text=True) for _ in range(2)] == ["True\n", "False\n"]
