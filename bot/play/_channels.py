"""Each channel's lock, and its state while it is in use."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from bot.store import fights
from bot.store.database import Database
from bot.store.records import ChannelState, Place

HELD = 1_000
# A commit checks the held state against the file. A read may be this far behind another process.
TRUSTED_SECONDS = 60


class Channels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._states: OrderedDict[Place, tuple[float, ChannelState]] = OrderedDict()
        self._erasures = 0

    def lock(self, place: Place) -> asyncio.Lock:
        return self._locks.get(place) or self._locks.setdefault(place, asyncio.Lock())

    def held(self, place: Place) -> ChannelState | None:
        since, state = self._states.get(place, (0.0, None))
        return state if time.monotonic() - since < TRUSTED_SECONDS else None

    async def load(self, place: Place) -> ChannelState:
        """Call with the channel's lock held."""
        if (state := self.held(place)) is None:
            with self.replacing(place) as keep:
                keep.append(state := await self._database.read(fights.load, place))
        return state

    @contextmanager
    def replacing(self, place: Place) -> Iterator[list[ChannelState]]:
        """Hold the state that the block appends. If it fails, the file is asked next time."""
        erasures, new = self._erasures, list[ChannelState]()
        try:
            yield new
        finally:
            self._states.pop(place, None)
        if new and erasures == self._erasures:
            self._states[place] = time.monotonic(), new[0]
            if len(self._states) > HELD:
                self._states.popitem(last=False)

    def clear(self) -> None:
        self._erasures += 1
        self._states.clear()
