"""Reading the files that users upload: each under the cap, and a few at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot import limits
from bot.encounter.missions.setup import plain_mission
from bot.errors import UserError
from bot.notation.map_text import plain_map
from bot.play.capped import capped
from bot.roster import Reading, read_file
from bot.store.records import Call


async def roster_in(filename: str, data: bytes, game: str | None = None) -> Reading:
    remedy = "Copy only the roster into a new one, or save it as CSV UTF-8."
    return await capped(partial(read_file, filename, data, game), f"a roster needs. {remedy}")


async def mission_in(data: bytes) -> str:
    """The mission written out again, in text that is quick to read and to set up."""
    remedy = "Start from the one that /mission export writes."
    return await capped(partial(plain_mission, data), f"a mission needs. {remedy}")


async def map_in(data: bytes) -> str:
    """The map as bare rows."""
    return await capped(partial(plain_map, data), "a map needs. Copy only its rows into a new one.")


class Uploads:
    def __init__(self) -> None:
        self._readers = asyncio.Semaphore(limits.READINGS_AT_ONCE)
        self._reading: set[int] = set()

    async def roster(self, call: Call, filename: str, data: bytes, game: str) -> Reading:
        async with self._turn(call):
            return await roster_in(filename, data, game)

    async def mission(self, call: Call, data: bytes) -> str:
        async with self._turn(call):
            return await mission_in(data)

    async def map(self, call: Call, data: bytes) -> str:
        async with self._turn(call):
            return await map_in(data)

    @asynccontextmanager
    async def _turn(self, call: Call) -> AsyncIterator[None]:
        # One at a time each, so that nobody can fill the queue.
        if call.caller.id in self._reading:
            raise UserError("Your last file is still being read. Try again when that is done.")
        self._reading.add(call.caller.id)
        try:
            async with self._readers:
                yield
        finally:
            self._reading.remove(call.caller.id)
