"""A server's own missions, beside the ready-made ones."""

import asyncio
from dataclasses import replace

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.missions.saving import Heading, as_set_up, from_fight, from_file, heading_of
from bot.fight.state import Fight
from bot.notation.names import exact, fold, pick
from bot.play._authored import Authored
from bot.play._saved_missions import every_mission, ready_listings
from bot.play.results import ButtonOrigin
from bot.play.uploads import mission_in
from bot.store import missions, receipts, results
from bot.store.authored import mark
from bot.store.missions import KIND, Listing, Outcome
from bot.store.records import Call, MissionDraft


class ServerMissions(Authored):
    _kind = KIND

    async def listings(self, call: Call) -> list[Listing]:
        """Only those that were saved."""
        return await self._shelf.saved_missions(call)

    async def playable(self, call: Call, game: Game) -> list[str]:
        """The names of the saved ones that the caller can play by this game."""
        return [
            one.title
            for one in await self.listings(call)
            if game.key == one.game or (one.author == call.caller.id and game.takes(one.game))
        ]

    async def won(self, call: Call) -> set[str]:
        """The keys of those that the caller has won here."""
        won = await self._database.read(results.missions_won, call)
        return {
            key
            for key, one in (await every_mission(self._shelf, call)).items()
            if one.mission_key in won
        }

    async def find(self, call: Call, typed: str) -> Listing:
        """A saved one, unless a ready-made one is named in full."""
        named = {one.title: one for one in (await every_mission(self._shelf, call)).values()}
        saved = [title for title, one in named.items() if one.author]
        return named[exact(typed, named) or pick(typed, saved, "saved mission", "/mission list")]

    async def marked(self, call: Call, key_mark: str) -> Listing:
        """The mission that a button or a menu names."""
        for listing in (await every_mission(self._shelf, call)).values():
            if mark(listing.key) == key_mark:
                return listing
        raise KIND.refusal("That mission has been deleted since.")

    async def text(self, call: Call, listing: Listing) -> str:
        """For its author. The refusal is the same whether or not it has any secret."""
        if listing.author != call.caller.id:
            raise UserError(
                f"Only its author gets the file of {listing.title}. You can start it, and export "
                "what you see."
                if listing.author
                else f"{listing.title} comes with the bot. Start it, and export that.",
                f"/mission start name:{listing.title}",
            )
        return await self._shelf.mission_text(call, listing)

    async def to_type(self, call: Call, name: str | None) -> MissionDraft:
        """What the box opens with, if the channel's fight can be saved."""
        fight, fight_id = await self._fight(call)
        heading = heading_of(fight)
        listed = (await every_mission(self._shelf, call)).values()
        taken = {one.key for one in listed if one.author != call.caller.id}
        name = name or ("" if fold(heading.name) in taken else heading.name)
        return MissionDraft(fight_id=fight_id, typed=heading._replace(name=name))

    async def held(self, call: Call, button: int) -> MissionDraft:
        if draft := await self._database.read(receipts.held, call, button, MissionDraft):
            return draft
        raise KIND.spent_button()

    async def save_fight(self, call: Call, origin: ButtonOrigin, typed: Heading) -> Outcome:
        draft = MissionDraft(fight_id=origin.fight_id, typed=typed)
        try:
            fight, fight_id = await self._fight(call)
            if fight_id != origin.fight_id:
                draft = replace(draft, fight_id=fight_id)
                raise UserError(
                    "Another fight has begun here since the box opened. To save that one, send "
                    "the box again."
                )
            kept = await asyncio.to_thread(from_fight, fight, typed)
            return await self._put(call, replace(draft, **kept._asdict()))
        except UserError as refusal:
            raise await self._keeping(call, draft, refusal) from None

    async def save_file(self, call: Call, data: bytes, name: str | None) -> Outcome:
        games = await self._shelf.games(call)
        plain = await self._uploads.read(call, mission_in, data, games)
        kept = await asyncio.to_thread(from_file, plain, games, name)
        return await self._put(call, MissionDraft(**kept._asdict()))

    async def confirm(self, call: Call, button: int, over: str) -> Outcome:
        """Save what a question's button holds, in place of the text with the mark `over`."""
        return await self._put(call, await self.held(call, button), button, over)

    async def delete(self, call: Call, listing: Listing) -> None:
        self.must_be_free_to_delete(call, listing)
        with self._changing():
            await self._database.write(missions.delete, call, listing)

    async def _fight(self, call: Call) -> tuple[Fight, int]:
        fight = (await self._referee.scratch(call)).fight
        fight_id = (await self._referee.look(call.place)).view().fight_id
        return as_set_up(fight, call.caller.id), fight_id

    async def _put(
        self, call: Call, draft: MissionDraft, button: int = 0, over: str = ""
    ) -> Outcome:
        ready, room = await asyncio.to_thread(ready_listings), self._quota.room(call)
        with self._changing():
            outcome = await self._database.write(
                missions.put, call, draft, ready, room, button=button, over=over
            )
        self._quota.spend(call, outcome.added)
        return outcome
