"""Random choices that are the same on every machine and in every version of Python.

Python promises a stable sequence only for `Random.random`, not for `choice` or `shuffle`, so we build on that alone.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

T = TypeVar("T")


class StableRandom:
    def __init__(self, seed: str) -> None:
        self.fraction = Random(int.from_bytes(sha256(seed.encode()).digest())).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
