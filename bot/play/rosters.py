"""A caller's rosters, beside the samples that are always there."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.games import Games, game_of, next_game
from bot.fight.games.game import Game
from bot.fight.missions.posse import Posse
from bot.fight.queries.view import view_of
from bot.fight.requests.combatants import MakeRivals, game_has_gone
from bot.fight.requests.paste import Paste
from bot.fight.sheets.carrying import left_behind, mark_of
from bot.fight.state import Combatant, Fight, handle
from bot.fight.steps.change import Question
from bot.notation.names import exact, pick, read_name, spanned
from bot.play._posse import name_for, owned, posse
from bot.play.referee import Referee
from bot.play.results import Answered, ButtonOrigin
from bot.play.uploads import Uploads, roster_in
from bot.roster import SAMPLES, Reading, Roster, from_json, from_paste, roster_of, to_paste
from bot.store import archive, fights, receipts, rosters
from bot.store.bounds import Quota
from bot.store.database import Database
from bot.store.records import Call, Stale
from bot.store.rosters import Listing, Outcome

LISTED_SAMPLES = [Listing(name, r.game, r.size, r.wounded) for name, r in SAMPLES.items()]


class Saving(NamedTuple):
    """What came of saving a roster. If another had its name, a button swaps the two."""

    name: str
    reading: Reading
    games: Games
    swap: int | None = None  # for that button, the mark of the one that is in place
    in_the_way: tuple[str, Roster] | None = None  # set if nothing was saved: it has to be asked


class Listed(NamedTuple):
    """The caller's own come with those for the channel's game first."""

    own: list[Listing]
    samples: list[Listing]  # for the channel's game
    other_samples: list[Listing]
    games: Games


def title_of(key: str, games: Games) -> str:
    return games[key].title if key in games else f"{key} (not available)"


def usual_names(fight: Fight) -> list[str]:
    """What to save each player's roster as, of those who deployed one for all to see."""
    cast = (c for c in fight.whole_cast if c.deployed and not (c.ai or c.hidden))
    owners = dict.fromkeys(c.owner for c in cast if c.owner)
    return list(dict.fromkeys(name_for(owned(fight, owner)) for owner in owners))


class Rosters:
    def __init__(self, database: Database, referee: Referee, uploads: Uploads) -> None:
        self._database = database
        self._referee = referee
        self._uploads = uploads
        self._quota = Quota()  # for the copies that buttons hold

    async def listed(self, call: Call) -> Listed:
        games, view = await self._referee.games(call), (await self._referee.look(call.place)).view()
        game = view.game if view.fight.settled else next_game(view.fight, games)
        own = await self._database.read(rosters.listings, call)
        samples = [
            one for one in LISTED_SAMPLES if not exact(one.name, (mine.name for mine in own))
        ]
        return Listed(
            sorted(own, key=lambda one: not game.takes(one.game)),
            [one for one in samples if game.takes(one.game)],
            [one for one in samples if not game.takes(one.game)],
            games,
        )

    async def offered(self, call: Call, typed: str) -> dict[str, str]:
        """Names to suggest, with their games. Other games' samples wait for some typing."""
        listed = await self.listed(call)
        found = [*listed.own, *listed.samples, *(listed.other_samples if typed.strip() else ())]
        return {one.name: title_of(one.game, listed.games) for one in found}

    async def to_save_as(self, call: Call) -> list[str]:
        """Names to suggest: the one that the caller's combatants came under, then their others."""
        own = [one.name for one in await self._database.read(rosters.listings, call)]
        with suppress(UserError):
            own.insert(0, await self.usual_name(call, 0))
        return list(dict.fromkeys(own))

    async def names(self, call: Call) -> list[str]:
        own = await self._database.read(rosters.listings, call)
        return list(dict.fromkeys([*(listing.name for listing in own), *SAMPLES]))

    async def find(self, call: Call, typed: str) -> tuple[str, Roster]:
        name = pick(typed, await self.names(call), "roster", "/roster list")
        if copy := await self._database.read(rosters.load, call, name):
            return copy.name, await asyncio.to_thread(from_json, copy.text)
        if name not in SAMPLES:
            raise UserError(f"{name} has just been deleted.", "/roster list")
        return name, SAMPLES[name]

    async def posse(self, call: Call, typed: str) -> Posse:
        name, roster = await self.find(call, typed)
        return Posse(name, roster.game, roster.figures)

    async def channels_game(self, call: Call) -> Game:
        fight = (await self._referee.look(call.place)).view().fight
        return next_game(fight, await self._referee.games(call))

    async def rivalry(self, call: Call, origin: ButtonOrigin, combatant: int) -> MakeRivals:
        """The request of the button on a deploy's card."""
        read, where = self._database.read, (call.place, origin.fight_id)
        position = await read(fights.position_of, *where, origin.revision)
        then = None if position is None else await read(fights.snapshot, *where, position)
        deployed_in = then.fight.round if then and then.author == call.caller.id else None
        return MakeRivals(combatant=combatant, deployed_in=deployed_in)

    async def usual_name(self, call: Call, fight_id: int) -> str:
        fight, _ = await self._fight_of(call, call.caller.id, fight_id)
        return name_for(owned(fight, call.caller.id))

    async def save(
        self,
        call: Call,
        typed: str,
        *,
        wounds: bool = False,
        side: str | None = None,
        player: int | None = None,
        fight_id: int = 0,
        updates: bool = False,
    ) -> Saving:
        """If it `updates` the roster that they came from, and loses nothing, it doesn't ask."""
        name = _free(typed)
        owner = player or (call.caller.id if side is None else None)
        fight, earlier = await self._fight_of(call, owner, fight_id)
        game = game_of(fight.game)
        chosen, notes = await asyncio.to_thread(posse, fight, owner, name, side)
        roster = await asyncio.to_thread(roster_of, game, chosen, wounds=wounds)
        if game.key not in await self._referee.games(call):
            notes.append(
                f"{game.title} is not among this server's games. Until it is imported, this "
                "roster deploys only in a fight of it that is already set up."
            )
        if earlier:
            notes.append("This fight has nobody to save, so these are from the one before it.")
        if wounds and (down := [c.name for c in chosen if c.down]):
            notes.append(f"Down, and will arrive so: {spanned(down)}.")
        notes += left_behind(game, chosen)
        if not wounds and any(c.wounds or c.marks for c in chosen):
            notes.append("It is saved fresh. Add wounds:True to keep the damage.")
        over = None if updates and await self._came_from(call, name, chosen) else 0
        return await self._keep(call, name, Reading(roster, tuple(notes)), over=over)

    async def _came_from(self, call: Call, name: str, chosen: list[Combatant]) -> bool:
        """Whether they are all of that roster, and it has not been edited since."""
        if (copy := await self._database.read(rosters.load, call, name)) is None:
            return False
        kept = await asyncio.to_thread(from_json, copy.text)
        marks = [c.deployed and c.deployed.mark for c in chosen]
        return marks == [mark_of(kept.figures)] * kept.size

    async def save_as_deployed(self, call: Call, fight_id: int, handled: int) -> Saving:
        """With its wounds. Once the channel has gone on to another fight, the roster may have
        that one's wounds, so it asks."""
        fight, _ = await self._fight_of(call, call.caller.id, fight_id)
        if handle(name := name_for(owned(fight, call.caller.id))) != handled:
            raise UserError(f"That is another player's roster. Yours is {name}.")
        latest = (await self._referee.look(call.place)).view().fight_id == fight_id
        return await self.save(call, name, wounds=True, fight_id=fight_id, updates=latest)

    async def name_of(self, call: Call, handled: int) -> str:
        """The name of the roster that a box or a button has this handle for."""
        if names := [name for name in await self.names(call) if handle(name) == handled]:
            return names[0]
        raise UserError("That roster has been deleted since the box opened.", "/roster list")

    async def as_text(self, call: Call, typed: str, room: int) -> tuple[str, str]:
        """A roster's name, and its text for the paste box."""
        name, roster = await self.find(call, typed)
        if roster is SAMPLES.get(name):
            raise UserError(
                f"{name} is a sample, and stays as it is. Deploy it, save it as your own, and edit "
                "that.",
                f"/roster deploy name:{name}",
                "/roster save name:My posse",
            )
        game = await self._its_game(call, name, roster)
        try:
            return name, await asyncio.to_thread(to_paste, roster, game, room)
        except UserError as error:
            raise UserError(error.message, f"/roster export name:{name}") from None

    async def rewrite(self, call: Call, handled: int, text: str) -> Saving:
        """Replace the roster whose name has this handle with what was typed in its box."""
        name, old = await self.find(call, await self.name_of(call, handled))
        try:
            game = await self._its_game(call, name, old)
            reading = await asyncio.to_thread(from_paste, text, game)
        except UserError as error:
            # Closing the box threw the text away, so the refusal keeps it.
            again = ("Edit the text", Paste(text=text, roster=name))
            question = Question(error.message, *error.examples, choices=[again])
            raise await self._referee.keep_choices(call, question) from None
        return await self._keep(call, name, reading, over=None)

    async def take_in(self, call: Call, typed: str, filename: str, data: bytes) -> Saving:
        name = _free(typed)
        games = await self._referee.games(call)
        game = next_game((await self._referee.look(call.place)).view().fight, games).key
        reading = await self._uploads.read(call, roster_in, filename, data, game, games)
        return await self._keep(call, name, reading)

    async def delete(self, call: Call, typed: str) -> str:
        name, roster = await self.find(call, typed)
        if roster is SAMPLES.get(name):
            raise UserError(f"{name} is a sample, and is always there.", "/roster list")
        if exact(typed, [name]) is None:
            raise UserError(
                "To delete a roster, give its whole name.", f"/roster delete name:{name}"
            )
        await self._put(call, name, None, over=None)
        return name

    async def swap(self, call: Call, button: int, over: int) -> Saving:
        """Save the roster that Replace it or Undo holds. If the one with the mark `over` has given
        way to another since, that is asked about."""
        if (copy := await self._database.read(receipts.roster_copy, call, button)) is None:
            raise rosters.spent_button()
        reading = Reading(await asyncio.to_thread(from_json, copy.text))
        return await self._keep(call, copy.name, reading, over=over, button=button)

    async def _its_game(self, call: Call, name: str, roster: Roster) -> Game:
        if game := (await self._referee.games(call)).get(roster.game):
            return game
        raise game_has_gone(name, roster.game)

    async def _fight_of(self, call: Call, owner: int | None, fight_id: int) -> tuple[Fight, bool]:
        """The caller's view of the kept fight with this id. With none, of the channel's fight or,
        if the owner has nobody in that, of the one before it; and whether it is that one."""
        if fight_id:
            fight = await self._database.read(archive.still_kept, call.place, fight_id)
            await self._referee.shelf.ready(fight.game)
            fight = view_of(fight, call.caller.id).fight
        else:
            fight = (await self._referee.look(call.place)).view(call.caller.id).fight
        if owned(fight, owner):
            return fight, False
        earlier = None if fight_id else await self._database.read(archive.last_cast, call.place)
        if earlier and owned(earlier[1], owner):
            await self._referee.shelf.ready(earlier[1].game)
            return view_of(earlier[1], call.caller.id).fight, True
        if owner not in (None, call.caller.id):
            raise UserError("That player owns no combatant in this channel's fight.", "player:")
        raise UserError(
            "You own no combatant in this channel's fight. Add one, or claim a bare name.",
            "/combatant edit combatant:Doc player:@you",
        )

    async def _keep(
        self,
        call: Call,
        name: str,
        reading: Reading,
        *,
        over: int | None = 0,
        button: int | None = None,
    ) -> Saving:
        old, done, now, _ = await self._put(call, name, reading.roster, over=over, button=button)
        games = await self._referee.games(call)
        if old is None:
            return Saving(name, reading, games)
        in_the_way = None if done else (old.name, await asyncio.to_thread(from_json, old.text))
        return Saving(name, reading, games, now, in_the_way)

    async def _put(
        self,
        call: Call,
        name: str,
        roster: Roster | None,
        *,
        over: int | None,
        button: int | None = None,
    ) -> Outcome:
        try:
            outcome = await self._database.write(
                rosters.put, call, name, roster, self._quota.room(call), over=over, button=button
            )
        except Stale:
            raise Answered from None
        self._quota.spend(call, outcome.added)
        return outcome


def _free(typed: str) -> str:
    name = read_name(typed)
    if exact(name, SAMPLES):
        raise UserError(f"{name} is the name of a sample. Pick another.", "name:My posse")
    return name
