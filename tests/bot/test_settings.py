import re
from pathlib import Path

import pytest

from bot.errors import CannotStart
from bot.settings import Settings, load_settings


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def load(data):
        (tmp_path / ".env").write_bytes(data)
        return load_settings(tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "data",
    [
        b"DISCORD_TOKEN=a.b\nSHARD_IDS=0,1\nSHARD_COUNT=2\n",
        b'\xef\xbb\xbfDISCORD_TOKEN="a.b"\r\nSHARD_IDS="0, 1"\r\nSHARD_COUNT=\'2\'\r\nWORKERS=\r\nOTHER=1',
        b'export discord_token = " a.b " # mine\n\nSHARD_IDS=0,1,\nSHARD_COUNT=2\nLOG_LEVEL=info\nWORKERS=" "',
    ],
)
def test_env_files_as_people_save_them(load, data):
    settings = load(data)
    assert (settings.discord_token.get_secret_value(), settings.shard_ids, settings.shard_count) == ("a.b", [0, 1], 2)
    assert (settings.workers, settings.log_level) == (None, "INFO") and "a.b" not in repr(settings)


@pytest.mark.parametrize("token", ['"a.b"', " 'a.b'\r", "Bot a.b", '"bot  a.b"', 'Bot "a.b"'])
def test_the_environment_may_keep_quotes(load, monkeypatch, token):
    for name, value in {"DISCORD_TOKEN": token, "SHARD_IDS": '"0,1"', "SHARD_COUNT": "'2'", "WORKERS": '""'}.items():
        monkeypatch.setenv(name, value)
    settings = load(b"")
    assert (settings.discord_token.get_secret_value(), settings.shard_ids, settings.workers) == ("a.b", [0, 1], None)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"WORKERS=secret", "WORKERS"),
        (b"WORKERS=0", "WORKERS"),
        (b"LOG_LEVEL=secret", "LOG_LEVEL"),
        (b"SHARD_IDS=0", "needs SHARD_COUNT"),
        (b"SHARD_IDS=2\nSHARD_COUNT=2", "below"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_but_not_shown(load, data, cause):
    with pytest.raises(CannotStart, match=cause) as error:
        load(data)
    assert "secret" not in str(error.value)


def test_the_example_explains_every_setting_and_changes_none(load):
    example = (Path(__file__).parents[2] / ".env.example").read_bytes()
    assert all(re.search(f"\n#?{name.upper()}=".encode(), example) for name in Settings.model_fields)
    assert load(example).model_dump() == load(b"").model_dump()
