"""Forgetting: what `/forget` deletes, and what goes when its time is up."""

from collections.abc import Callable, Collection
from typing import Literal

from bot.errors import UserError
from bot.play.referee import Referee
from bot.store import erasure
from bot.store.database import Database
from bot.store.records import Call

Scope = Literal["me", "channel", "server"]

# Play waits while the file is rewritten, so a big one is done only in upkeep, and once a day.
_SMALL_BYTES = 20_000_000
_REWRITE_SECONDS = 23 * 3600


class Retention:
    def __init__(self, database: Database, referee: Referee) -> None:
        self._database = database
        self._referee = referee

    def must_allow(self, call: Call, scope: Scope) -> None:
        if scope == "server" and not call.place.guild:
            raise UserError("This is a DM, not a server.", "/forget scope:channel")
        if scope != "me" and call.place.guild and not call.caller.manages:
            raise UserError(f"Deleting a {scope}'s data takes Manage Server.", "/forget scope:me")

    async def forget(self, call: Call, scope: Scope) -> bool:
        """False if the text is deleted but has yet to leave the file."""
        self.must_allow(call, scope)
        write, user = self._database.write, call.caller.id
        try:
            if scope == "channel":
                await write(erasure.forget_channel, call.place)
            elif scope == "server":
                await write(erasure.forget_server, call.place.guild)
            else:
                for fight in await self._database.read_at_length(erasure.fights_naming, user):
                    await write(erasure.forget_user_in, user, fight)
                await write(erasure.forget_belongings, user)
        finally:
            self._referee.reread()
        return await self._scrub(call.at, upkeep=False)

    async def prune(self, now: float, keep_days: int) -> None:
        while await self._database.write(erasure.prune, now, keep_days):
            continue
        self._referee.reread()
        await self._scrub(now, upkeep=True)

    async def joined(self, guild: int) -> None:
        await self._database.write(erasure.note_servers, [guild], [], 0)

    async def left(self, guild: int, now: float) -> None:
        await self._database.write(erasure.note_servers, [], [guild], now)

    async def roll_call(
        self, present: Collection[int], ours: Callable[[int], bool], now: float
    ) -> None:
        """Catch up on servers joined or left while the bot was away. `ours` is this process's."""
        known = await self._database.read(erasure.servers_joined)
        new = [guild for guild in present if guild not in known]
        gone = [guild for guild in known if guild not in present and ours(guild)]
        await self._database.write(erasure.note_servers, new, gone, now)

    async def _scrub(self, now: float, *, upkeep: bool) -> bool:
        """Get deleted text out of the file. False if some of it may still be there."""
        found = await self._database.read(erasure.traces)
        clean = found.mark is None
        due = upkeep and now - found.rewritten_at >= _REWRITE_SECONDS
        if not clean and (due or found.file_bytes <= _SMALL_BYTES):
            clean = await self._database.rewrite()
            if clean:
                await self._database.write(erasure.clear_traces, found.mark, now)
        return await self._database.empty_wal() and clean
