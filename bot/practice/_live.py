"""Keeping the simulated clock running, and every open tab up to date."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import simcord


class Live:
    """The simulated Discord does one thing at a time, and redraws only the tab that acted."""

    def __init__(self, env: simcord.Env, preview: simcord.Preview) -> None:
        self._env, self._preview = env, preview
        self._lock = asyncio.Lock()
        self._changed = False
        env.backend.subscribers.append(self._notice)

    @asynccontextmanager
    async def step(self) -> AsyncIterator[None]:
        """Act alone, and then show every tab what that posted or edited."""
        async with self._lock:
            yield
            # A redraw drops any click that is on its way, so there is none without a change.
            if self._changed:
                self._changed = False
                await self._preview.refresh()

    async def keep_time(self) -> None:
        """Add the time that has really passed, so that the clock also runs on after a `wait`."""
        now = datetime.now(UTC)
        while True:
            await asyncio.sleep(1)
            async with self.step():
                then, now = now, datetime.now(UTC)
                await self._env.advance_time(max(0, (now - then).total_seconds()))

    def _notice(self, event: str, _: object) -> None:
        self._changed |= event.startswith("MESSAGE_")
