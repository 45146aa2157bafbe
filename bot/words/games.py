"""The words that each game brings, so that one narrator can speak for all."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

G = TypeVar("G")


@dataclass(frozen=True)
class Wording(Generic[G]):
    title: Callable[[G], str]
    request: Callable[[G], str]  # what one types to ask for this game
    progress: Callable[[G], str]
    label: Callable[[G, Any], str]  # of a move, as on its button
    deed: Callable[[G, Any, bool], str]  # of a move, made or undone: a sentence with {name} and {move} to fill in
    why_not: Callable[[G, Enum], str]  # for the reasons that its rules give
