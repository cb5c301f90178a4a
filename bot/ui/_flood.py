"""Slowing one user who sends far more than anyone types."""

import time


class Allowance:
    """A token bucket for each user: `burst` at once, then `rate` a second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._step = 1 / rate
        self._window = burst / rate
        self._full_at: dict[int, float] = {}  # least recently used first

    def take(self, user: int) -> bool:
        now = time.monotonic()
        full_at = max(self._full_at.pop(user, now), now)
        allowed = full_at + self._step <= now + self._window + 1e-9
        self._full_at[user] = full_at + self._step if allowed else full_at
        while self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
        return allowed
