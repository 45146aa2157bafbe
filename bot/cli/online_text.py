"""What a student typed into Moodle or Canvas, which hand it out as a web page."""

from html.parser import HTMLParser

from bot.errors import Refusal
from bot.i18n import _

_BLOCKS = {"p", "div", "pre", "tr", "li", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}


def text_of_page(page: bytes) -> bytes:
    reader = _Reader()
    try:
        # There is no close(), because it takes quadratic time over tags that never end.
        reader.feed(page.decode(errors="replace"))
    except (AssertionError, ValueError):  # how the parser rejects "<![x" and a character's number that is too long
        raise Refusal(_("The web page is damaged.")) from None
    return "".join(reader.pieces).replace("\N{NO-BREAK SPACE}", " ").encode()


class _Reader(HTMLParser):
    """Keeps the lines that a browser would show."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._tag = ""  # the one that has just opened
        self._title = ""
        self._is_preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tag = tag
        if tag == "pre":
            self._is_preformatted = True
        if tag == "br" or (tag in _BLOCKS and self._is_in_line()):
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""
        if tag == "pre":
            self._is_preformatted = False
        if tag in ("td", "th"):
            self.pieces.append(" ")
        if tag in _BLOCKS and self._is_in_line():
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self._tag == "title":
            self._title = data
        # Canvas repeats the title as a heading. It names the assignment, and may hold numbers.
        repeats_title = self._tag == "h1" and data == self._title
        if repeats_title or self._tag in ("title", "style", "script"):
            return
        if not self._is_preformatted:
            data = data.replace("\r", "").replace("\n", " ")
            if not self._is_in_line():
                data = data.lstrip(" \t")
        if data:
            self.pieces.append(data)

    def _is_in_line(self) -> bool:
        return bool(self.pieces) and not self.pieces[-1].endswith("\n")
