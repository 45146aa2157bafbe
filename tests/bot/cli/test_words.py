"""The terminal's help, and the words and options that only it has."""

import json
import shlex

import pytest

from bot.cli import main


def test_a_bare_command_shows_the_help_with_the_tables_apart(capsys):
    assert main([]) == 0
    commands, rebuilding = capsys.readouterr().out.split("for contributors")
    assert "queens" in commands and "table" not in commands and "knight-tables" in rebuilding


@pytest.mark.slow
@pytest.mark.parametrize("subcommand", ["tour", "compare", "queens", "count", "watch"])
def test_the_help_lists_words_and_examples_that_work(subcommand, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main([subcommand, "--help"])
    about, examples = capsys.readouterr().out.split("examples:")
    assert "without" in about and "private" not in about
    for line in examples.strip().splitlines()[:3]:
        assert main(shlex.split(line)[1:]) == 0, line


@pytest.mark.parametrize("line", ["queens play 4", "tour 8 private", "tour 8 still", "count 8 17th", "tour 8 queens"])
def test_a_word_that_is_not_used_is_refused(line, capsys):
    assert main(line.split()) == 2 and not capsys.readouterr().out


@pytest.mark.parametrize(("words", "count"), [("8 all", 92), ("8 distinct all", 12), ("8 all without d4", 84)])
def test_all_the_solutions_pass_our_own_check(words, count, capsys, tmp_path):
    assert main(["queens", *words.split()]) == 0
    (tmp_path / "out").write_text(capsys.readouterr().out)
    expect = "queens 8" if "without" in words else f"queens {words}".replace("distinct all", "distinct")
    assert main(["check", str(tmp_path / "out"), "--expect", expect, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["answers"] == count


def test_all_the_solutions_with_holes_come_in_the_order_of_their_numbers(capsys):
    main(["queens", "6 all without a1"])
    every = capsys.readouterr().out.splitlines()
    assert len(every) == 4
    for number, line in enumerate(every, 1):
        main(["queens", f"6 {number} without a1"])
        assert capsys.readouterr().out.splitlines()[-1] == line


def test_the_budget_decides_when_a_classic_search_gives_up(capsys):
    assert [main(["tour", "5", "a1", "dfs", "--budget", budget]) for budget in ("30", "1,000,000")] == [1, 0]
    assert "gave up after 30 placements" in capsys.readouterr().out
    assert main(["tour", "5", "--budget", "30"]) == 2
