"""Text in plain rows: what has several spellings is given one."""

import re
import unicodedata

_UNSEEN = re.compile(r"\x1b\[[\d;]{0,20}m|[\ufe0f\ufeff\u200b-\u200f\u2060]")  # colours, and what pasting brings along
_PLAIN = str.maketrans(dict.fromkeys(map(chr, range(0x2500, 0x2580)), "=") | dict.fromkeys("│┃║", "|") | {"−": "-"})

# Each is what a whole row must be, after any caption; then what to replace in it, and by what.
_RESPELLINGS = [
    (re.compile(rf"(?:[^:{{]*+:)?+\s*+(?:{row})"), re.compile(old), new)
    for row, old, new in (
        (r"(?:\d++,\d++(?:[\s;>→-]++|$)){2,}+", r"\d++,\d++", r"(\g<0>)"),  # 0,0 1,2
        (r"\{(?:\d++: ?\d++,? ?){2,}+\}", r"(\d++): ?(\d++)", r"(\1,\2)"),  # {0: 1, 1: 3}
        (r"\d++(?: - \d++){3,}+", " - ", " "),  # elsewhere a dash is an empty square
        (r"[-+.,;\d\s]++[eE][-+.,;\d\seE]++", r"(?i)\b\d(\.\d++)?e\+?\d\d?\b", lambda found: f"{float(found[0]):.9g}"),
        (r"\[(?:[-\d, ]++|None|null)++\]", "None|null", "-1"),
        (r"(?i:\W*+(?:true|false)){4,}+\W*+", r"(?i)(true)|false", lambda found: "1" if found[1] else "0"),
    )
]


def plain_rows(text: str) -> list[str]:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).translate(_PLAIN).splitlines()


def respelt(row: str) -> str:
    row = row.rstrip()
    return next((old.sub(new, row) for whole, old, new in _RESPELLINGS if whole.fullmatch(row)), row)
