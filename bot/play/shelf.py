"""Stored games and missions. A game is compiled when it is wanted, and never on the event loop."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary, WeakSet, WeakValueDictionary

from bot.errors import UserError
from bot.fight.games import GAMES, Games, in_memory, stored_game
from bot.fight.games.game import Game
from bot.notation.stats import read_stats
from bot.notation.weapons import read_weapons
from bot.play._channels import HELD, TRUSTED_SECONDS
from bot.store import games, missions
from bot.store.database import Database
from bot.store.games import Listing
from bot.store.records import Call

_Args = TypeVarTuple("_Args")
_T = TypeVar("_T")

# Its own threads, so that nobody's attack queues behind other people's odds and AIs.
_THREADS = ThreadPoolExecutor(4, "games")


async def briefly(work: Callable[[*_Args], _T], *args: *_Args) -> _T:
    """Work that is quick in our games, but might hold up the event loop in a stranger's."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work, *args)


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listed: OrderedDict[tuple[int, int], tuple[float, list[Listing]]] = OrderedDict()
        self._changes = 0
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._with_grammars: WeakSet[Game] = WeakSet()
        self._in_use: WeakKeyDictionary[asyncio.Task[object], set[Game]] = WeakKeyDictionary()

    async def listings(self, call: Call) -> list[Listing]:
        """The server's own games or, with no server, the caller's. It compiles nothing."""
        guild, changes = call.place.guild, self._changes
        whose = guild, 0 if guild else call.caller.id
        since, listed = self._listed.get(whose, (None, []))
        if since is None or time.monotonic() - since >= TRUSTED_SECONDS:
            listed = await self._database.read(games.listings, call)
            if changes == self._changes:
                self._listed[whose] = time.monotonic(), listed
            if len(self._listed) > HELD:
                self._listed.popitem(last=False)
        return listed

    async def saved_missions(self, call: Call) -> list[missions.Listing]:
        """The server's own missions or, with no server, the caller's."""
        return await self._database.read(missions.listings, call)

    async def mission_text(self, call: Call, listing: missions.Listing) -> str:
        return await self._database.read(missions.text, call, listing)

    def reread(self) -> None:
        self._changes += 1
        self._listed.clear()

    async def games(self, call: Call) -> Games:
        """All that may be played there: `GAMES` itself, if there are no others. The others' stat
        lines are to be read on a thread, since the first one builds a grammar."""
        own = [await self.compiled(listing.id) for listing in await self.listings(call)]
        return GAMES | {game.key: game for game in own if game} if own else GAMES

    async def compiled(self, id_: str) -> Game | None:
        """None if its text has gone, or is one that this release can't read."""
        if game := in_memory(id_):
            return game
        async with self._lock(id_):
            if (game := in_memory(id_)) or not (text := await self._database.read(games.text, id_)):
                return game
            with suppress(UserError):
                return await briefly(stored_game, id_, text)
        return None

    async def ready(self, id_: str) -> Game | None:
        """A fight's game, with its grammars. `game_of` finds it until the caller's task ends."""
        game = await self.compiled(id_)
        if game is None or game.ready_made:
            return game
        if task := asyncio.current_task():
            self._in_use.setdefault(task, set()).add(game)
        if game not in self._with_grammars:
            async with self._lock(id_):
                await briefly(_build_grammars, game)
            self._with_grammars.add(game)
        return game

    def _lock(self, id_: str) -> asyncio.Lock:
        return self._locks.get(id_) or self._locks.setdefault(id_, asyncio.Lock())


def _build_grammars(game: Game) -> None:
    with suppress(UserError):
        read_stats(game.examples.target, game.notation)
        read_weapons(game.examples.weapon, game.notation)
