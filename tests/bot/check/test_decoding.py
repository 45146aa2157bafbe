import pytest
from bs4 import dammit

from bot.check.job import NotText, text_of

DOTS = "· Q · ·\n· · · Q\nQ · · ·\n· · Q ·\n"
CHINESE = "第1个解：\r\n□■□□\r\n□□□■\r\n■□□□\r\n□□■□\r\n"


@pytest.fixture(autouse=True)
def no_detector(monkeypatch):
    monkeypatch.setattr(dammit, "_chardet_dammit", lambda data: pytest.fail("a detector was asked"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((DOTS, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "gbk")),
        *((CHINESE, each) for each in ("utf-8", "utf-16", "gbk")),
        *(("2 4 1 3\n", each) for each in ("utf-16-le", "utf-16-be")),
        *(("", each) for each in ("utf-8", "utf-8-sig")),
        ("\x81 2 4 1 3", "latin-1"),
        ("\x01...\n", "ascii"),
    ],
)
def test_text_comes_back_as_it_was_written(text, encoding, caplog):
    assert text_of(text.encode(encoding)) == text and not caplog.records


@pytest.mark.parametrize("data", [bytes(range(256)), b"PK\x03\x04\x14\0\0\0 2 4 1 3"])
def test_a_binary_file_is_refused(data):
    with pytest.raises(NotText):
        text_of(data)
