import csv
import io
import json
import os
import sys
from pathlib import Path

import pytest

from bot.cli import main, submissions

BOTH, PICTURE = "2 4 1 3\n3 1 4 2\n", b"\x89PNG\r\n\x1a\n\0\0\0\x0e"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *options, status):
        for name, content in files.items():
            (path := Path("class", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["check", "class", *options]) == status
        return capsys.readouterr()

    return run


def table(out):
    assert out.startswith("\ufeffstudent,verdict,answers,message\n")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(out[1:]))}


def verdicts(out):
    return {student: row["verdict"] for student, row in table(out).items()}


def test_each_file_or_subfolder_is_a_student(run):
    files = {
        "张伟.txt": BOTH.encode("utf-16"),
        "ann/out/run.txt": BOTH,
        "ann/queens.py": "board = [0, 1, 2, 3]",
        "ann/README.md": "It prints No solution if there is none.",
        "ann/shot.png": PICTURE,
        "ann/.old": "1 2 3 4",
        "ann/__MACOSX/run.txt": "1 2 3 4",
        "bob/a.txt": BOTH,
        "bob/b.txt": "2 4 1 3",
        "cem.txt": "Q...\n....\n....\n....",
        "dee/queens.c": "int main;",
        "eve.py": "board = [1, 3, 0, 2]",
        "__MACOSX/ann": "",
        ".DS_Store": "",
    }
    out, err = run(files, "--expect", "queens 4 all", "--csv", status=2)
    assert verdicts(out) == {
        "ann": "right",
        "bob": "wrong",
        "cem.txt": "unfinished",
        "dee": "unreadable",
        "eve.py": "unreadable",
        "张伟.txt": "right",
    }
    rows = table(out)
    assert rows["ann"]["answers"] == "2" and "shot.png, README.md" in rows["ann"]["message"]
    assert rows["bob"]["message"].startswith("b.txt: Wrong. It has 1 of the 2")
    assert err == "Asked for: all solutions of 4 queens.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, links and names that are not UTF-8")
def test_an_unreadable_submission_costs_only_its_own_row(run, monkeypatch):
    monkeypatch.setattr(submissions, "_MOST_BYTES", 100)
    Path("class/empty folder").mkdir(parents=True)
    os.mkfifo("class/pipe")
    Path("class/link").symlink_to("nowhere")
    Path("class/loop").symlink_to("loop")
    files = {"huge": BOTH * 10, "picture": PICTURE, "empty": "", "crash": "Segmentation fault"}
    files |= {os.fsdecode("李娜".encode("gbk")): BOTH, 'two\nlines,"x"': BOTH, "video/a": PICTURE * 99, "video/b": BOTH}
    marks = verdicts(run(files, "--expect", "queens 4", "--csv", status=2).out)
    assert {student for student in marks if marks[student] == "right"} == {"李娜", 'two?lines,"x"', "video"}
    assert list(marks.values()).count("unreadable") == 8


def test_no_cell_starts_a_formula(run):
    files = {"=1+1": BOTH, " @a": BOTH, "-a;+b": BOTH, "ann/=2": BOTH}
    rows = table(run(files, "--csv", status=0).out)
    assert set(rows) == {"'=1+1", "' @a", "'-a;'+b", "ann"} and rows["ann"]["message"].startswith("'=2: ")


def test_the_options_together(run):
    files = {"ann/out": BOTH}
    assert verdicts(run(files, "--csv", status=0).out) == {"ann": "right"}
    assert run(files, "--expect", "queens 8", status=1).out.startswith("ann: out: Wrong.")
    (record,) = json.loads(run(files, "--expect", "queens 4", "--json", "--puzzle", "queens", status=0).out)
    assert list(record.items())[:3] == [("student", "ann"), ("verdict", "right"), ("answers", 2)]
    assert "has no answer" in run(files, "--expect", "tour 5x6 a1 e5", status=1).err
    assert "different puzzles" in run(files, "--expect", "queens 4", "--puzzle", "tour", status=2).err
    out, err = run(files, "--expect", "tour 8 clsoed", "--csv", status=2)
    assert not out and "clsoed" in err and "Try: knightqueen check homework --expect" in err


@pytest.mark.parametrize("options", [[], ["--csv"], ["--expect", "queens 4"], ["--expect", "queens 4", "--csv"]])
def test_lines_that_were_passed_over_are_named(run, options):
    out = run({"ann.txt": "Board size: 4\nHere it is\n2 4 1 3\nTook 12 ms"}, *options, status=0).out
    assert "I took lines 1, 4 for headings or remarks." in out


def test_the_json_of_each_answer_says_nothing_of_other_lines(run):
    assert run({"ann.txt": "Size 4\n2 4 1 3"}, "--json", status=0) == run({"ann.txt": "2 4 1 3"}, "--json", status=0)
