"""A table that fills itself."""

from collections.abc import Callable
from typing import TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class Memo(dict[_K, _V]):
    """A function as a table, which can be read for a whole list of keys in one `map`."""

    __slots__ = ("_work",)

    def __init__(self, work: Callable[[_K], _V]) -> None:
        self._work = work

    def __missing__(self, key: _K) -> _V:
        value = self[key] = self._work(key)
        return value
