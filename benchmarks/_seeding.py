"""Filling a database before its bot starts, through the referee or by copying rows."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

from bot.fight.events import Attacked
from bot.fight.games import checked_game
from bot.fight.queries.view import View
from bot.fight.requests.attack import Attack
from bot.fight.requests.encounter import End, SetRules, Start
from bot.fight.requests.health import Adjust
from bot.fight.requests.initiative import NextTurn, RollInitiative
from bot.fight.requests.maps import NewMap
from bot.fight.requests.move import Move
from bot.fight.requests.paste import Paste
from bot.fight.requests.reload import Reload
from bot.fight.state import Fight
from bot.fight.steps.change import Caller, Request
from bot.play.referee import Referee
from bot.rules.dice import RandomDice
from bot.store import fights, games
from bot.store.bounds import Quota
from bot.store.database import Database
from bot.store.records import Call, GameDraft, Place
from tests.standin.wire import snowflake

from ._map_script import MapScript, OnMap
from ._script import Script, posse

_GM = Caller(1, False)
_ARCHIVE = Place(1, 1)
_ARCHIVED_ATTACKS = 24
_ACTIONS: dict[str, Callable[..., Request]] = {
    "attack": Attack,
    "heal": partial(Adjust, heal=True),
    "initiative next": NextTurn,
    "move": Move,
    "reload": Reload,
}


async def begin_fights(
    path: Path,
    places: Sequence[Place],
    *,
    size: int,
    actions: int,
    pictures: bool,
    on: OnMap | None,
    upload: str,
) -> list[Script | MapScript]:
    """A fight in each place, some timed `actions` in. Each has its own seed. With an `upload`,
    each server has that game as its own, and plays it."""
    game = await _upload(path, places, upload) if upload else None
    async with _referee(path) as referee:

        async def begin(place: Place, seed: int) -> Script | MapScript:
            script: Script | MapScript = await _begin(referee, place, size, pictures, seed, game)
            if on:
                await _play(referee, place, NewMap(size=on.size, seed=seed))
                script = MapScript(partial(_stored, path, place), on.timed, seed)
            await _follow(referee, place, script, actions)
            return script

        return await asyncio.gather(*map(begin, places, range(len(places))))


def lengthen_log(path: Path, place: Place, entries: int) -> None:
    """Repeat a fight's log until it has so many entries."""
    with closing(sqlite3.connect(path)) as db, db:
        state = fights.load(db, place)
        length = state.revision
        while length < entries:
            length += db.execute(
                """INSERT INTO log
                   SELECT guild_id, encounter_id, number + ?1, round, at, format, events FROM log
                   WHERE guild_id = ?2 AND encounter_id = ?3 AND number + ?1 <= ?4""",
                (length, place.guild, state.fight_id, entries),
            ).rowcount
        query = "UPDATE channels SET revision = ? WHERE guild_id = ? AND channel_id = ?"
        db.execute(query, (length, *place))


async def store_fights(path: Path, count: int) -> None:
    """Finished fights of 12, each on a server of its own, with its last state and its log."""
    async with _referee(path) as referee:
        script = await _begin(referee, _ARCHIVE, 12, True, 0, None)
        await _follow(referee, _ARCHIVE, script, _ARCHIVED_ATTACKS)
        await _play(referee, _ARCHIVE, End())
        await _play(referee, _ARCHIVE, Start())  # which drops the undo history of the last
    with closing(sqlite3.connect(path)) as db, db:
        for table in ("channels", "encounters", "snapshots", "log"):
            rows = db.execute(f"SELECT * FROM {table} WHERE guild_id = 1").fetchall()
            insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})"
            db.executemany(insert, ((n, *row[1:]) for n in range(2, count + 1) for row in rows))


async def _upload(path: Path, places: Sequence[Place], source: str) -> str:
    game, database = checked_game(source), Database(path)
    await database.open()
    try:
        for place in places:
            call = Call(place, _GM, snowflake(), time.time())
            await database.write(
                games.put,
                call,
                GameDraft(source),
                game,
                Quota().room(call),
                button=0,
                keep_both=False,
            )
    finally:
        await database.close()
    return game.title


@asynccontextmanager
async def _referee(path: Path) -> AsyncIterator[Referee]:
    database = Database(path)
    await database.open()
    try:
        yield Referee(database, RandomDice())
    finally:
        await database.close()


async def _begin(
    referee: Referee, place: Place, size: int, pictures: bool, seed: int, game: str | None
) -> Script:
    await _play(referee, place, Start(game=game))
    # An open table lets each command come from a new user, who is within the flood limit.
    # So the owner is never seen again, and would be pinged at every turn of a long run.
    rules = {"open_table": True, "pictures": pictures, "pings": False}
    await _play(referee, place, SetRules(changes=rules))
    await _play(referee, place, Paste(text=posse(size)))
    fight = (await _play(referee, place, RollInitiative())).fight
    return Script([fight.entry_name(entry.id) for entry in fight.order], seed)


async def _follow(referee: Referee, place: Place, script: Script | MapScript, actions: int) -> None:
    """Play so many timed actions, and leave the script ready for the next."""
    while (chore := script.chore()) or actions:
        command = chore or script.action()
        actions -= not chore
        view = await _play(referee, place, _ACTIONS[command.name](**command.options))
        for event in view.events:
            if isinstance(event, Attacked):
                script.saw(command, event.result.damage, emptied=event.result.emptied)


async def _play(referee: Referee, place: Place, action: Request) -> View:
    return (await referee.play(Call(place, _GM, snowflake(), time.time()), action)).view()


def _stored(path: Path, place: Place) -> Fight:
    with closing(sqlite3.connect(path)) as db:
        return fights.load(db, place).fight
