"""The lists of commands: one that is global, and one for each server."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.demo.loopback.api import APPLICATION, Error, Json, Refused, new_id

GLOBAL = 0
SLASH, ON_MESSAGE, ENTRY_POINT = 1, 3, 4  # the types of commands
_SUBCOMMAND, _GROUP = 1, 2  # the types of options that lead to further options

_DEFAULTS = {"type": SLASH, "description": "", "nsfw": False, "default_member_permissions": None}
_LOCALIZATIONS = {"name_localizations": None, "description_localizations": None}
_GLOBAL_ONLY = {"dm_permission": True, "contexts": None, "integration_types": [0]}


@dataclass(frozen=True)
class Command:
    """Something that a person can run, such as `queens next`."""

    path: tuple[Json, ...]  # the registered command, then its subcommands

    @property
    def name(self) -> str:
        return " ".join(part["name"] for part in self.path)

    @property
    def options(self) -> dict[str, Json]:
        return {option["name"]: option for option in self.path[-1].get("options", [])}

    @property
    def open_option(self) -> str | None:
        """The option that takes text typed straight after the command. If there is none, Discord drops that text.

        Discord opens the first option by itself only if it is required, or if there is no other to choose.
        """
        first = next(iter(self.options.values()), {})
        return first["name"] if first.get("required") or len(self.options) == 1 else None

    def menu_label(self, locale: str) -> str:
        """The name of a message command, as a message's menu shows it."""
        return _localized(self.path[0], "name", locale)

    def description(self, locale: str) -> str:
        return described(self.path[-1], locale)


def described(node: Json, locale: str) -> str:
    return _localized(node, "description", locale)


def _localized(node: Json, field: str, locale: str) -> str:
    translations = node.get(f"{field}_localizations") or {}
    return str(translations.get(locale, node[field]))


class Registry:
    def __init__(self) -> None:
        self.lists: defaultdict[int, list[Json]] = defaultdict(list)  # by server, or GLOBAL

    def overwrite(self, scope: int, commands: list[Json]) -> list[Json]:
        """Replaces a whole list. A command keeps its id if its type and name stay the same."""
        old_ids = {(old["type"], old["name"]): old["id"] for old in self.lists[scope]}
        stored = [_stored(command, scope) for command in commands]
        for command in stored:
            command["id"] = old_ids.pop((command["type"], command["name"]), str(new_id()))
        removed_types = {kind for kind, _name in old_ids}
        if ENTRY_POINT in removed_types:
            raise Refused(Error.ENTRY_POINT_OMITTED)
        self.lists[scope] = stored
        return stored

    def fetch(self, scope: int, with_localizations: bool) -> list[Json]:
        return self.lists[scope] if with_localizations else [_unlocalized(command) for command in self.lists[scope]]

    def offered(self, guild: int, kind: int = SLASH) -> dict[str, Command]:
        """What can be typed in this server or, with ON_MESSAGE, picked on a message there, by name."""
        commands: dict[str, Command] = {}
        for root in self.lists[GLOBAL] + self.lists[guild]:
            if root["type"] == kind:
                commands |= {command.name: command for command in _leaves((root,))}
        return commands


def _leaves(path: tuple[Json, ...]) -> Iterator[Command]:
    branches = [option for option in path[-1].get("options", []) if option["type"] in (_SUBCOMMAND, _GROUP)]
    if not branches:
        yield Command(path)
    for branch in branches:
        yield from _leaves((*path, branch))


def _stored(command: Json, scope: int) -> Json:
    """A command as Discord keeps it, which is not quite as it was sent."""
    stored = _DEFAULTS | _GLOBAL_ONLY | _trimmed(command) | {"application_id": APPLICATION, "version": str(new_id())}
    if stored["default_member_permissions"] is not None:
        stored["default_member_permissions"] = str(stored["default_member_permissions"])
    if scope == GLOBAL:
        return stored
    return {key: value for key, value in stored.items() if key not in _GLOBAL_ONLY} | {"guild_id": str(scope)}


def _trimmed(node: Json) -> Json:
    """Discord drops what is empty, and an option's flags when they are false."""
    kept = {key: value for key, value in node.items() if value not in (None, [], {})}
    for flag in ("required", "autocomplete"):
        if not kept.get(flag):
            kept.pop(flag, None)
    if "options" in kept:
        kept["options"] = [_trimmed(option) for option in kept["options"]]
    return _LOCALIZATIONS | kept


def _unlocalized(node: Json) -> Json:
    kept = {key: value for key, value in node.items() if key not in _LOCALIZATIONS}
    for key in ("options", "choices"):
        if key in kept:
            kept[key] = [_unlocalized(child) for child in kept[key]]
    return kept
