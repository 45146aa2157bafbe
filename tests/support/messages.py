"""Every message that the source marks for translation."""

import ast
from pathlib import Path

import bot


def marked_messages():
    """{English message: its plural, or None}"""
    found = {}
    for path in sorted(Path(bot.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(getattr(node, "func", None), "id", None)
            if name in ("_", "later", "ngettext") and isinstance(node.args[0], ast.Constant):
                found[node.args[0].value] = node.args[1].value if name == "ngettext" else None
    return found
