"""A bot process with its own stand-in, its own database and some tables."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from bot import limits
from tests.standin import BotProcess, Discord

from . import _seeding
from ._map_script import OnMap
from ._tables import FightTable, Table, place_of, require

_RATE_LIMITED = 429
_EXPIRED_TOKEN = 50027


@dataclass
class Contender:
    name: str
    discord: Discord
    bot: BotProcess
    tables: Sequence[Table]
    strict: bool = True  # off once late or lost replies are known, and are the figure to report

    async def start(self) -> None:
        await self.bot.start()
        # Identifying comes before the servers have arrived, and before the first pruning.
        await asyncio.sleep(1)

    async def restart(self) -> None:
        await self.bot.stop()
        await self.start()

    def cpu(self) -> float:
        """Seconds on a processor so far, over all threads."""
        threads = Path(f"/proc/{self.bot.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    @property
    def actions(self) -> int:
        return sum(table.actions for table in self.tables)

    @property
    def rate_limited(self) -> int:
        return sum(v.status == _RATE_LIMITED for v in self.discord.violations)

    def redraws(self) -> int:
        return sum(table.redraws() for table in self.tables if isinstance(table, FightTable))

    def logged(self) -> list[int]:
        with closing(sqlite3.connect(self.database)) as db:
            return [table.logged(db) for table in self.tables if isinstance(table, FightTable)]

    @property
    def database(self) -> Path:
        return Path(self.bot.env["TRAILBOSS_DATABASE"])


@asynccontextmanager
async def floor(tables: int, *, bot: str = "floor") -> AsyncIterator[Contender]:
    """A bot with no rules: `floor` or `limit`."""
    async with Discord() as discord:
        seats = [Table(discord, discord.server().channel()) for _ in range(tables)]
        contender = Contender(bot, discord, discord.bot(f"benchmarks.{bot}:main"), seats)
        await contender.start()
        yield contender


@asynccontextmanager
async def trailboss(
    name: str,
    tables: int,
    *,
    size: int = 12,
    pictures: bool = True,
    actions: int = limits.UNDO,  # so that each further action also drops a snapshot
    on: OnMap | None = None,
    upload: str = "",
    log: int = 0,
    stored: int = 0,
    history: bool = True,
) -> AsyncIterator[Contender]:
    """Fights under way, with live trackers. On leaving, each log must match its replies."""
    async with Discord(history=history) as discord:
        channels = [discord.server().channel() for _ in range(tables)]
        places = list(map(place_of, channels))
        contender = Contender(name, discord, discord.bot("bot.cli:main", "run"), [])
        path = contender.database
        if stored:
            await _seeding.store_fights(path, stored)
        scripts = await _seeding.begin_fights(
            path, places, size=size, actions=actions, pictures=pictures, on=on, upload=upload
        )
        for place in places if log else ():
            _seeding.lengthen_log(path, place, log)
        contender.tables = seats = [
            FightTable(discord, channel, script, pictures)
            for channel, script in zip(channels, scripts, strict=True)
        ]
        before = contender.logged()
        await contender.start()
        for table in seats:
            await table.post_tracker()

        yield contender

        # A kill gives the bot no chance to write what it had only promised.
        await contender.bot.kill()
        require("Traceback" not in contender.bot.log, contender.bot.log)
        if contender.strict:
            refused = [v for v in discord.violations if v.status != _RATE_LIMITED]
            if not history:  # it forgets old tokens early, while trackers wait in a crowd
                refused = [v for v in refused if v.code != _EXPIRED_TOKEN]
            require(not refused, f"Discord would refuse {refused[:3]}")
            expected = [length + table.actions for length, table in zip(before, seats, strict=True)]
            require(contender.logged() == expected, "The log and the replies disagree")
        with closing(sqlite3.connect(path)) as db:
            (kept,) = db.execute("SELECT count(finished_at) FROM encounters").fetchone()
        require(kept == stored, f"{kept} finished fights are stored, not {stored}")
