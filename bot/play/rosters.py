"""A caller's rosters, beside the samples that are always there."""

import asyncio

from bot.encounter.actions.combatants import Deploy
from bot.encounter.actions.paste import Paste
from bot.encounter.scene import Question
from bot.encounter.state import Combatant, Fight, handle
from bot.errors import UserError
from bot.notation.names import exact, pick, read_name, spanned
from bot.play.archive import no_longer_kept
from bot.play.referee import Referee
from bot.play.results import Answered
from bot.play.uploads import Uploads
from bot.roster import (
    SAMPLES,
    Reading,
    Roster,
    from_json,
    from_paste,
    roster_of,
    to_paste,
)
from bot.store import archive, rosters
from bot.store.database import Database
from bot.store.records import Call, Stale
from bot.store.rosters import Listing


class Rosters:
    def __init__(self, database: Database, referee: Referee, uploads: Uploads) -> None:
        self._database = database
        self._referee = referee
        self._uploads = uploads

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
        self, call: Call, typed: str, side: str | None, player: int | None, *, fresh: bool = False
    ) -> Deploy:
        name, roster = await self.find(call, typed)
        return Deploy(
            roster=name,
            game=roster.game,
            figures=roster.figures,
            side=side,
            player=player,
            fresh=fresh,
        )

    async def theirs(self, call: Call, fight_id: int = 0) -> tuple[Fight, list[Combatant]]:
        """The caller's combatants in the kept fight with this id. With none, those in the channel's
        fight, running or ended, or else in the one before it."""
        if fight_id:
            if (kept := await self._database.read(archive.fight, call.place, fight_id)) is None:
                raise no_longer_kept()
            candidates = [kept]
        else:
            now = (await self._referee.look(call.place)).view(call.caller.id).fight
            earlier = await self._database.read(archive.last_cast, call.place)
            candidates = [now, *([earlier[1]] if earlier else [])]
        for fight in candidates:
            if theirs := [c for c in fight.whole_cast if c.owner == call.caller.id]:
                return fight, theirs
        raise UserError(
            "You own no combatant in this channel's fight. Add one, or claim a bare name.",
            "/combatant edit combatant:Tex player:@you",
        )

    async def save(
        self, call: Call, typed: str, *, wounds: bool = False, fight_id: int = 0
    ) -> tuple[str, Reading]:
        name = _free(typed)
        fight, theirs = await self.theirs(call, fight_id)
        roster = await asyncio.to_thread(roster_of, fight.game, theirs, wounds=wounds)
        now = (await self._referee.look(call.place)).view().fight
        notes = []
        if not (fight_id or any(c.owner == call.caller.id for c in now.whole_cast)):
            notes.append("You have nobody in this fight, so these are from the one before it.")
        if wounds and (down := [c.name for c in theirs if c.down]):
            notes.append(f"Down, and will arrive so: {spanned(down)}.")
        if not wounds and any(c.wounds or c.marks for c in theirs):
            notes.append("It is saved fresh. Add wounds:True to keep the damage.")
        return await self._keep(call, name, Reading(roster, tuple(notes)))

    async def as_text(self, call: Call, typed: str, room: int) -> tuple[str, str]:
        """A roster's name, and its text for the paste box."""
        name, roster = await self.find(call, typed)
        if name in SAMPLES:
            raise UserError(
                f"{name} is a sample, and stays as it is. Deploy it, save it as your own, and edit "
                "that.",
                f"/roster deploy name:{name}",
                "/roster save name:My posse",
            )
        try:
            return name, await asyncio.to_thread(to_paste, roster, room)
        except UserError as error:
            raise UserError(error.message, f"/roster export name:{name}") from None

    async def rewrite(self, call: Call, handled: int, text: str) -> tuple[str, Reading]:
        """Replace the roster whose name has this handle with what was typed in its box."""
        names = [name for name in await self.names(call) if handle(name) == handled]
        if not names:
            raise UserError("That roster has been deleted since the box opened.", "/roster list")
        name, old = await self.find(call, names[0])
        try:
            reading = await asyncio.to_thread(from_paste, text, old.game)
        except UserError as error:
            # Closing the box threw the text away, so the refusal keeps it.
            again = ("Edit the text", Paste(text=text, roster=name))
            question = Question(error.message, *error.examples, choices=[again])
            raise await self._referee.keep_choices(call, question) from None
        return await self._keep(call, name, reading)

    async def take_in(
        self, call: Call, typed: str, filename: str, data: bytes
    ) -> tuple[str, Reading]:
        name = _free(typed)
        game = (await self._referee.look(call.place)).view().fight.game
        reading = await self._uploads.roster(call, filename, data, game)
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
