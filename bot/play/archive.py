"""Fights beyond the one in play: the kept ones, those that wait for someone, and results."""

from dataclasses import replace
from datetime import UTC, datetime, time
from typing import NamedTuple

from bot.errors import UserError, quoted
from bot.fight.games import GAMES, game_of, key_named
from bot.fight.queries.outcome import ending_of
from bot.fight.queries.scores import doubters, line_up, scores
from bot.fight.queries.waits import Wait, waits_in
from bot.fight.state import Ending, Fight
from bot.notation.dates import read_day
from bot.notation.names import LABEL_BREAK, fold, listed, pick, tidy
from bot.play.shelf import Shelf
from bot.play.standings import Standings, ranked
from bot.store import archive, fights, results
from bot.store.archive import Kept
from bot.store.database import Database
from bot.store.records import Call, Place

PAGE = 10


class PastFight(NamedTuple):
    kept: Kept
    rounds: int
    over: bool
    ending: Ending | None
    sides: list[list[int]]  # their people; one of AIs has none
    disputed: bool  # so its ending does not count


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
        found = []
        for one in kept[(page - 1) * PAGE : page * PAGE]:
            if fight := await self._database.read(archive.fight, place, one.fight_id):
                game = await self._shelf.compiled(fight.game)
                rounds = min(fight.round, fight.mission.rounds) if fight.mission else fight.round
                disputed = await self._is_disputed(place, one.fight_id, fight)
                ending, sides = ending_of(fight), line_up(fight) if game else []
                found.append(PastFight(one, rounds, fight.over, ending, sides, disputed))
        return found, pages

    async def _is_disputed(self, place: Place, fight_id: int, fight: Fight) -> bool:
        """Starting the next fight may have settled it, and only its results show that."""
        if not (doubters(fight) and ending_of(fight)):
            return False
        claimed = {(s.owner, s.outcome) for s in scores(replace(fight, dispute=None))}
        counted = await self._database.read(results.outcomes, place, fight_id)
        return claimed != set(counted.items())

    async def standings(self, call: Call, game: str | None, since: str | None) -> Standings:
        """`game` and `since` are as typed. Days are UTC's."""
        today = datetime.fromtimestamp(call.at, UTC).date()
        day = None if since is None else read_day(since, today, "since")
        titles, key = await self._database.read_at_length(results.titles, call.place), None
        if game is not None:
            known = titles | {one.key: one.title for one in GAMES.values()}
            known |= {one.key: one.title for one in await self._shelf.listings(call)}
            titles = {(key := key_named(game, known)): known[key]}
        start = datetime.combine(day, time(), UTC).timestamp() if day else 0
        counts = await self._database.read_at_length(results.counts, call.place, key, start)
        return Standings(
            rivals=ranked([count for count in counts if count.rivalry]),
            apart=ranked([count for count in counts if not count.rivalry]),
            games=sorted(titles.values()),
            since=day,
            narrowed=bool(key or day),
        )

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
