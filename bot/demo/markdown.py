"""Discord's Markdown as HTML. Raw HTML is off, so whatever a message says stays text."""

import re
from collections.abc import Callable
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bot.demo.channel import PEOPLE
from bot.demo.loopback.interactions import ROLES

_INLINE = ["newline", "escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
_BLOCKS = ["fence", "blockquote", "list", "heading"]
# The opening fence may name a language, which is left out of the code.
_CODE_BLOCK = re.compile(r"```(?:[\w+#.-]*\n)?(.+?)\n?```", re.DOTALL | re.ASCII)
# As little of one line as will do. A character after a backslash cannot end it.
_MARKED_TEXT = r"((?:\\.|[^\\\n])+?)"

# "zero" starts with every rule off.
_parser = MarkdownIt("zero", {"html": False, "breaks": True}).enable(_INLINE + _BLOCKS)


def block(text: str) -> str:
    """Discord lets a code block begin and end anywhere in a line, so its fences are first given lines of their own."""
    return str(_parser.render(_CODE_BLOCK.sub("\n```\n\\1\n```\n", text)))


def inline(text: str) -> str:
    return str(_parser.renderInline(text))


def _rule(pattern: str) -> Callable[[Callable[[re.Match[str]], str]], None]:
    """A decorator that adds syntax specific to Discord. The decorated function turns a match into HTML."""
    mark = re.compile(pattern)

    def add(render: Callable[[re.Match[str]], str]) -> None:
        def rule(state: StateInline, silent: bool) -> bool:
            found = mark.match(state.src, state.pos, state.posMax)
            if not found:
                return False
            if not silent:  # when it is silent, the parser only looks ahead
                token = state.push("html_inline", "", 0)
                token.content = render(found)
            state.pos = found.end()
            return True

        _parser.inline.ruler.before("backticks", render.__name__, rule)

    return add


@_rule(rf"\*\*{_MARKED_TEXT}\*\*(?!\*)")
def _bold(found: re.Match[str]) -> str:
    """Discord shows `**步数：**12` in bold, but CommonMark would print the asterisks."""
    return f"<strong>{inline(found[1])}</strong>"


@_rule(rf"__{_MARKED_TEXT}__(?!_)")
def _underline(found: re.Match[str]) -> str:
    return f"<u>{inline(found[1])}</u>"


@_rule(r"(?m)^-# (.+)")
def _small(found: re.Match[str]) -> str:
    return f"<small>{inline(found[1])}</small>"


@_rule(r"<t:(-?\d{1,12})(?::([tTdDfFR]))?>")
def _timestamp(found: re.Match[str]) -> str:
    """The element is left empty. The page fills it in, in the reader's time zone."""
    return f'<time data-seconds="{found[1]}" data-style="{found[2] or "f"}"></time>'


@_rule(r"<@!?(\d{1,20})>")
def _mention(found: re.Match[str]) -> str:
    person = PEOPLE.get(int(found[1]))
    return f'<span class="mention">@{person.global_name if person else found[1]}</span>'


@_rule(r"<@&(\d{1,20})>")
def _role(found: re.Match[str]) -> str:
    return f'<span class="mention">@{ROLES.get(int(found[1]), found[1])}</span>'


@_rule(r"`(/\w[^`\n]*)`(?!`)")
def _example(found: re.Match[str]) -> str:
    """A quoted command becomes a button that runs it."""
    return f'<button type="button" class="example" data-line="{escape(found[1])}">{escape(found[1])}</button>'
