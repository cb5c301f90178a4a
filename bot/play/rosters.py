"""A caller's rosters, beside the samples that are always there."""

import asyncio

from bot import limits
from bot.encounter.actions.combatants import Deploy
from bot.errors import UserError
from bot.notation.names import exact, pick, read_name
from bot.play.referee import Referee
from bot.play.results import Answered
from bot.roster import SAMPLES, Reading, Roster, from_json, read_capped, roster_of
from bot.store import rosters
from bot.store.database import Database
from bot.store.records import Call, Stale
from bot.store.rosters import Listing


class Rosters:
    def __init__(self, database: Database, referee: Referee) -> None:
        self._database = database
        self._referee = referee
        self._readers = asyncio.Semaphore(limits.READINGS_AT_ONCE)
        self._importing: set[int] = set()

    async def listings(self, call: Call) -> list[Listing]:
        samples = (Listing(name, roster.game, roster.size) for name, roster in SAMPLES.items())
        return [*await self._database.read(rosters.listings, call), *samples]

    async def names(self, call: Call) -> list[str]:
        return [listing.name for listing in await self.listings(call)]

    async def find(self, call: Call, typed: str) -> tuple[str, Roster]:
        name = pick(typed, await self.names(call), "roster", "/roster list")
        if name in SAMPLES:
            return name, SAMPLES[name]
        if (text := await self._database.read(rosters.load, call, name)) is None:
            raise UserError(f"{name} has just been deleted.", "/roster list")
        return name, await asyncio.to_thread(from_json, text)

    async def deployment(
        self, call: Call, typed: str, side: str | None, player: int | None
    ) -> Deploy:
        name, roster = await self.find(call, typed)
        return Deploy(
            roster=name, game=roster.game, figures=roster.figures, side=side, player=player
        )

    async def save(self, call: Call, typed: str) -> tuple[str, Reading]:
        """Keep the caller's combatants from this channel's fight, running or ended."""
        name = _free(typed)
        fight = (await self._referee.look(call.place)).view(call.caller.id).fight
        theirs = [c for c in fight.combatants.values() if c.owner == call.caller.id]
        if not theirs:
            raise UserError(
                "You own no combatant in this channel's fight. Add one, or claim a bare name.",
                "/combatant edit combatant:Tex player:@you",
            )
        roster = await asyncio.to_thread(roster_of, fight.game, theirs)
        return await self._keep(call, name, Reading(roster, ()))

    async def take_in(
        self, call: Call, typed: str, filename: str, data: bytes
    ) -> tuple[str, Reading]:
        name = _free(typed)
        game = (await self._referee.look(call.place)).view().fight.game
        # One at a time each, so that nobody can fill the queue.
        if call.caller.id in self._importing:
            raise UserError("Your last file is still being read. Try again when that is done.")
        self._importing.add(call.caller.id)
        try:
            async with self._readers:
                reading = await read_capped(filename, data, game)
        finally:
            self._importing.remove(call.caller.id)
        return await self._keep(call, name, reading)

    async def delete(self, call: Call, typed: str) -> str:
        name = pick(typed, await self.names(call), "roster", "/roster list")
        if name in SAMPLES:
            raise UserError(f"{name} is a sample, and is always there.", "/roster list")
        if exact(typed, [name]) is None:
            raise UserError(
                "Deleting can't be undone, so give the whole name.", f"/roster delete name:{name}"
            )
        try:
            await self._database.write(rosters.delete, call, name)
        except Stale:
            raise Answered from None
        return name

    async def _keep(self, call: Call, name: str, reading: Reading) -> tuple[str, Reading]:
        try:
            replaced = await self._database.write(rosters.save, call, name, reading.roster)
        except Stale:
            raise Answered from None
        notes = ("It replaces your roster of that name.",) if replaced else ()
        return name, Reading(reading.roster, (*notes, *reading.notes))


def _free(typed: str) -> str:
    name = read_name(typed)
    if exact(name, SAMPLES):
        raise UserError(f"{name} is the name of a sample. Pick another.", "name:My posse")
    return name
