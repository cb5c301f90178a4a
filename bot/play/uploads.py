"""Reading the files that users upload: each under the cap, and a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot import limits
from bot.errors import UserError
from bot.fight.games import GAMES, Games
from bot.fight.games.game import Game
from bot.fight.missions.setup import plain_mission
from bot.notation.map_text import plain_map
from bot.play.capped import capped
from bot.roster import Reading, read_file
from bot.store.records import Call

_Args = TypeVarTuple("_Args")
_T = TypeVar("_T")

_GAMES_TEXT = 2 * limits.GAME_BYTES  # twenty-five of the size of ours


def to_send(games: Games, data: bytes, key: str | None = None) -> Games:
    """The reader compiles each game that it is sent, so a server's long ones can't all go. Those
    that are named come first, and then the shortest."""
    lowered, room, kept = data.lower(), _GAMES_TEXT, set()

    def rank(game: Game) -> tuple[bool, bool, int]:
        named = any(name.encode().lower() in lowered for name in (game.key, game.title))
        return game.key != key, not named, len(game.text)

    for game in sorted(games.values(), key=rank):
        if game.ready_made or (room := room - len(game.text)) >= 0:
            kept.add(game)
    return {key: game for key, game in games.items() if game in kept}


async def roster_in(
    filename: str, data: bytes, game: str | None = None, games: Games = GAMES
) -> Reading:
    remedy = "Copy only the roster into a new one, or save it as CSV UTF-8."
    return await capped(
        partial(read_file, filename, data, game, to_send(games, data, game)),
        f"a roster needs. {remedy}",
    )


async def mission_in(data: bytes, games: Games = GAMES, game: str | None = None) -> str:
    """The mission written out again, in text that is quick to read and to set up."""
    remedy = "Start from the one that /mission export writes."
    read = partial(plain_mission, data, to_send(games, data, game), game)
    return await capped(read, f"a mission needs. {remedy}")


async def map_in(data: bytes) -> str:
    """The map as bare rows."""
    return await capped(partial(plain_map, data), "a map needs. Copy only its rows into a new one.")


class Uploads:
    def __init__(self) -> None:
        self._readers = asyncio.Semaphore(limits.READINGS_AT_ONCE)
        self._reading: set[int] = set()

    async def read(
        self, call: Call, reader: Callable[[*_Args], Awaitable[_T]], *args: *_Args
    ) -> _T:
        # One at a time each, so that nobody can fill the queue.
        if call.caller.id in self._reading:
            raise UserError("Your last file is still being read. Try again when that is done.")
        self._reading.add(call.caller.id)
        try:
            async with self._readers:
                return await reader(*args)
        finally:
            self._reading.remove(call.caller.id)
