import json

from bot.cli import main
from solvers.knight import known_counts, levels


def test_the_command_makes_the_shipped_tables(tmp_path, capsys):
    assert main(["knight-tables", str(tmp_path / "made"), "--up-to", "10"]) == 0
    assert capsys.readouterr().out == "Boards counted: 15\nLevels made: 1\n"
    for shipped in (known_counts.FILE, levels.FILE):
        made = json.loads((tmp_path / "made" / shipped.name).read_text())
        assert list(made.items()) == list(json.loads(shipped.read_text()).items())[: len(made)]


def test_a_blocked_folder_gets_one_sentence_before_any_work(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["knight-tables", str(tmp_path / "file" / "folder")]) == 2
    assert capsys.readouterr().err.startswith("Cannot write")
