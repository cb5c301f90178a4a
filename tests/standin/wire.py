"""The pieces of Discord's wire format that every other module shares."""

import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

EPOCH_MS = 1_420_070_400_000

_latest = 0


def snowflake() -> int:
    """An id that carries the current time and is above every earlier one."""
    global _latest
    _latest = max(_latest + 1, (time.time_ns() // 1_000_000 - EPOCH_MS) << 22)
    return _latest


def timestamp() -> str:
    return datetime.now(UTC).isoformat()


# Discord's code: its HTTP status and its words.
ERRORS = {
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20009: (400, "Explicit content cannot be sent to the desired recipient(s)"),
    30003: (400, "Maximum number of pins reached"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50045: (400, "File uploaded exceeds the maximum size"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """An error response. A code that `ERRORS` lacks needs a status."""

    def __init__(
        self,
        code: int = 0,
        detail: str = "",
        *,
        status: int | None = None,
        retry_after: float = 0.0,
        is_global: bool = False,
    ) -> None:
        self.code = code
        self.status = status or ERRORS[code][0]
        words = ERRORS[code][1] if code in ERRORS else f"HTTP {self.status}"
        super().__init__(f"{words}: {detail}" if detail else words)
        self.body: Json = {"code": code, "message": str(self)}
        self.headers: dict[str, str] = {}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": is_global}
            self.headers["Retry-After"] = str(int(retry_after) + 1)
            self.headers["X-RateLimit-Scope"] = "global" if is_global else "user"
            if is_global:
                self.headers["X-RateLimit-Global"] = "true"


def require(holds: object, detail: str) -> None:
    if not holds:
        raise Refusal(50035, detail)


def sized(what: str, value: Any, most: int, least: int = 0) -> int:
    """The length of a text or list, which must be in range. None counts as empty."""
    size = 0 if value is None else len(value)
    if not least <= size <= most:
        raise Refusal(50035, f"{what} must be {least} to {most} in length, not {size}")
    return size


def distinct(what: str, values: list[Any]) -> None:
    require(len(set(values)) == len(values), f"{what} must be unique")


@dataclass(frozen=True)
class Violation:
    """Something that the bot did wrong. The status is 200 where Discord lets it pass in silence."""

    method: str
    path: str
    status: int
    code: int
    detail: str


@dataclass(slots=True)
class Request:
    """A REST request, parsed. `at` is the moment when its last byte had arrived."""

    method: str
    path: str
    at: float
    with_response: bool = False
    body: Any = None
    uploads: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    reply_headers: dict[str, str] = field(default_factory=dict)
