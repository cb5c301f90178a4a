"""Failures and delays that a test orders in advance."""

import asyncio
import re
from dataclasses import dataclass

from .wire import Refusal


@dataclass
class Fault:
    method: str
    path: re.Pattern[str]
    times: int
    after: bool
    delay: float = 0.0
    refusal: Refusal | None = None
    release: asyncio.Event | None = None
    hits: int = 0


class Faults:
    """`method` may be "*". `path` is a regular expression, sought anywhere in the path.

    With `after`, the request takes effect and only its response fails or is late.
    """

    def __init__(self) -> None:
        self._pending: list[Fault] = []

    def fail(
        self,
        method: str,
        path: str,
        *,
        status: int | None = None,
        code: int = 0,
        times: int = 1,
        after: bool = False,
        retry_after: float = 0.05,
        is_global: bool = False,
    ) -> Fault:
        """Fail the next matching requests. A well-known `code` brings its own status."""
        status = status or (None if code else 500)
        refusal = Refusal(code, status=status, retry_after=retry_after, is_global=is_global)
        self._pending.append(Fault(method, re.compile(path), times, after, refusal=refusal))
        return self._pending[-1]

    def delay(
        self, method: str, path: str, seconds: float, *, times: int = 1, after: bool = False
    ) -> Fault:
        self._pending.append(Fault(method, re.compile(path), times, after, delay=seconds))
        return self._pending[-1]

    def hold(self, method: str, path: str) -> Fault:
        """Keep the next matching request waiting until `release` is set, or `clear` is called."""
        self._pending.append(Fault(method, re.compile(path), 1, False, release=asyncio.Event()))
        return self._pending[-1]

    def clear(self) -> None:
        for fault in self._pending:
            if fault.release:
                fault.release.set()
        self._pending.clear()

    def take(self, method: str, path: str) -> Fault | None:
        for fault in self._pending:
            if (
                fault.hits < fault.times
                and fault.method in (method, "*")
                and fault.path.search(path)
            ):
                fault.hits += 1
                return fault
        return None
