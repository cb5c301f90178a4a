"""Rate limits on the routes that take the bot's token."""

import time
from typing import NamedTuple

from .wire import Refusal, Request


class Rate(NamedTuple):
    requests: int
    seconds: float


class Rates:
    def __init__(self) -> None:
        self.overall = Rate(50, 1.0)
        self.per_channel = Rate(5, 5.0)
        self._windows: dict[int | None, tuple[float, int]] = {}

    def spend_overall(self, request: Request) -> None:
        left, wait = self._spend(None, self.overall, request.at)
        if left < 0:
            raise Refusal(0, "global rate limit", status=429, retry_after=wait, is_global=True)

    def spend_in_channel(self, request: Request, channel_id: int) -> None:
        left, wait = self._spend(channel_id, self.per_channel, request.at)
        request.reply_headers |= {
            "X-RateLimit-Bucket": "channel",
            "X-RateLimit-Limit": str(self.per_channel.requests),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": str(wait),
        }
        if left < 0:
            raise Refusal(0, "channel rate limit", status=429, retry_after=wait)

    def _spend(self, key: int | None, rate: Rate, now: float) -> tuple[int, float]:
        """The requests left in this window, and the seconds until the next."""
        opened, used = self._windows.get(key, (now, 0))
        if now - opened >= rate.seconds:
            opened, used = now, 0
        self._windows[key] = opened, used + 1
        # Rounded up, so that a client that waits exactly this long is never early.
        return rate.requests - used - 1, round(opened + rate.seconds - now + 0.001, 3)
