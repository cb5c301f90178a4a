"""Each channel's lock, and its record while it is in use."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from bot.store import fights
from bot.store.database import Database
from bot.store.records import Place, Record

_HELD = 1_000
# A commit checks its record against the file. A mere look may lag another process this long.
_TRUSTED_SECONDS = 60


class Channels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._records: OrderedDict[Place, tuple[float, Record]] = OrderedDict()
        self._erasures = 0

    def lock(self, place: Place) -> asyncio.Lock:
        return self._locks.get(place) or self._locks.setdefault(place, asyncio.Lock())

    def held(self, place: Place) -> Record | None:
        since, record = self._records.get(place, (0.0, None))
        return record if time.monotonic() - since < _TRUSTED_SECONDS else None

    async def load(self, place: Place) -> Record:
        """Call with the channel's lock held."""
        if (record := self.held(place)) is None:
            with self.replacing(place) as keep:
                keep.append(record := await self._database.read(fights.load, place))
        return record

    @contextmanager
    def replacing(self, place: Place) -> Iterator[list[Record]]:
        """Hold the record that the block appends. If it fails, the file is asked next time."""
        erasures, new = self._erasures, list[Record]()
        try:
            yield new
        finally:
            self._records.pop(place, None)
        if new and erasures == self._erasures:
            self._records[place] = time.monotonic(), new[0]
            if len(self._records) > _HELD:
                self._records.popitem(last=False)

    def clear(self) -> None:
        self._erasures += 1
        self._records.clear()
