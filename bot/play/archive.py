"""Fights beyond the one in play: a channel's kept ones, and those that wait for someone."""

from typing import NamedTuple

from bot.errors import UserError, quoted
from bot.fight.games import game_of
from bot.fight.queries.outcome import ending_of
from bot.fight.queries.waits import Wait, waits_in
from bot.fight.state import Ending
from bot.notation.names import LABEL_BREAK, fold, listed, pick, tidy
from bot.play.shelf import Shelf
from bot.store import archive, fights
from bot.store.archive import Kept
from bot.store.database import Database
from bot.store.records import Call, Place

PAGE = 20


class PastFight(NamedTuple):
    kept: Kept
    rounds: int
    over: bool
    ending: Ending | None


class Waiting(NamedTuple):
    """A fight that waits for one user."""

    place: Place
    fight_id: int
    name: str
    wait: Wait
    since: float


def name_of(kept: Kept) -> str:
    return kept.name or kept.title or game_of(kept.game).title


class Archive:
    def __init__(self, database: Database, shelf: Shelf) -> None:
        self._database = database
        self._shelf = shelf

    async def kept(self, place: Place) -> list[Kept]:
        """Newest first."""
        return (await self._database.read_at_length(archive.kept, place))[::-1]

    async def results(self, place: Place, page: int) -> tuple[list[PastFight], int]:
        """One page of the kept fights, and how many pages there are."""
        if not (kept := await self.kept(place)):
            raise UserError("This channel has no kept fight yet.", "/mission start")
        pages = -(-len(kept) // PAGE)
        if not 1 <= page <= pages:
            raise UserError(f"The history's last page is {pages}.", "page:1")
        results = []
        for one in kept[(page - 1) * PAGE : page * PAGE]:
            if fight := await self._database.read(archive.fight, place, one.fight_id):
                await self._shelf.compiled(fight.game)
                rounds = min(fight.round, fight.mission.rounds) if fight.mission else fight.round
                results.append(PastFight(one, rounds, fight.over, ending_of(fight)))
        return results, pages

    async def find(self, place: Place, typed: str) -> int:
        """The id of a kept fight, by its number in the history or by its name."""
        kept = await self.kept(place)
        number = tidy(typed).partition(LABEL_BREAK)[0].removeprefix("#").removesuffix(".")
        if found := [one for one in kept if str(one.number) == number]:
            return found[0].fight_id
        names = list({fold(name_of(one)): name_of(one) for one in kept}.values())
        if not names or (number.isdecimal() and number not in names):
            raise UserError(f"There is no kept fight {quoted(typed)} here.", "/encounter history")
        name = fold(pick(typed, names, "kept fight", "/encounter history"))
        found = [one for one in kept if fold(name_of(one)) == name]
        if len(found) > 1:
            numbers = listed([str(one.number) for one in found], "or")
            raise UserError(
                f"{len(found)} fights are called {name_of(found[0])}. Give its number: {numbers}.",
                f"fight:{found[0].number}",
                "/encounter history",
            )
        return found[0].fight_id

    async def waiting_for(self, call: Call) -> list[Waiting]:
        """On the caller's server, the longest wait first. A DM stands alone."""
        user, places = call.caller.id, [call.place]
        if call.place.guild:
            places = await self._database.read_at_length(
                archive.running_with, call.place.guild, user
            )
        waits = [await waiting_in(self._database, self._shelf, place) for place in places]
        found = [waiting[user] for waiting in waits if user in waiting]
        return sorted(found, key=lambda one: one.since)


async def waiting_in(database: Database, shelf: Shelf, place: Place) -> dict[int, Waiting]:
    """By user."""
    state = await database.read(fights.load, place)
    await shelf.compiled(state.fight.game)
    fight, found = state.fight, {}
    for user, wait in waits_in(fight).items():
        since = state.people[user].since if user in state.people else state.active_at
        name = fight.name or game_of(fight.game).title
        found[user] = Waiting(place, state.fight_id, name, wait, since)
    return found
