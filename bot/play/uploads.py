"""Reading the files that users upload, a few at a time."""

import asyncio

from bot import limits
from bot.errors import UserError
from bot.roster import Reading, read_capped
from bot.store.records import Call


class Uploads:
    def __init__(self) -> None:
        self._readers = asyncio.Semaphore(limits.READINGS_AT_ONCE)
        self._reading: set[int] = set()

    async def roster(self, call: Call, filename: str, data: bytes, game: str) -> Reading:
        # One at a time each, so that nobody can fill the queue.
        if call.caller.id in self._reading:
            raise UserError("Your last file is still being read. Try again when that is done.")
        self._reading.add(call.caller.id)
        try:
            async with self._readers:
                return await read_capped(filename, data, game)
        finally:
            self._reading.remove(call.caller.id)
