"""`/playtest` through the real process, and `/attack` in other channels before and during it.

python -m benchmarks.playtest               # 2,000 games of Showdown on Main Street, three times
python -m benchmarks.playtest --games 100 --runs 1
"""

import argparse
import asyncio
from collections.abc import Iterator
from itertools import cycle
from statistics import median

from tests.standin import Call

from ._contenders import Contender, trailboss
from ._machine import facts
from ._report import Row, markdown
from ._tables import Table, require
from ._timing import Times, duration, undisturbed

_MISSION = "Showdown on Main Street"
_TABLES = 4
_BEFORE = 60  # attacks, ahead of each run
_PAUSE = 0.1  # between attacks, so ten a second


async def _attack(tables: Iterator[Table]) -> float:
    await (table := next(tables)).do_chores()
    await asyncio.sleep(_PAUSE)
    return (await table.act()).latency


async def _playtest(bot: Contender, games: int, seed: int) -> tuple[Call, float]:
    """The time is to the last byte of the edit that shows the result."""
    discord = bot.discord
    user, channel = discord.user(), discord.server().channel()
    call = await discord.slash(user, channel, "playtest", mission=_MISSION, games=games, seed=seed)
    card = await call.result()
    while "Playing:" in card.text:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    require(card.files and f" {games:,} games, seed" in card.text, f"{call} got {card}")
    return call, card.edited_at[-1] - call.sent_at


async def measure(games: int, runs: int) -> list[Row]:
    before, during, took, shown = Times(), Times(), list[float](), list[float]()
    async with trailboss("trailboss", _TABLES) as bot:
        tables = cycle(bot.tables)
        for _ in range(_BEFORE // 3):
            await _attack(tables)
        with undisturbed():
            for seed in range(1, runs + 1):
                before.blocks.append([await _attack(tables) for _ in range(_BEFORE)])
                during.blocks.append([])
                playing = asyncio.create_task(_playtest(bot, games, seed))
                while not playing.done():
                    during.blocks[-1].append(await _attack(tables))
                call, seconds = playing.result()
                took.append(seconds)
                shown.append(call.latency)
    return [
        Row(
            f"`/playtest` of {games:,} games of {_MISSION}, to its result",
            duration(median(took)),
            ", ".join(map(duration, took)),
            "",
            f"its progress showed after {duration(median(shown))}",
        ),
        Row(
            "`/attack` in other channels meanwhile",
            f"{during.median / before.median:.2f}×",
            str(during),
            f"before: {before}",
            f"n = {len(during.ordered):,} and {len(before.ordered):,}",
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="How long /playtest takes, and what it slows.")
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(*facts(), "", sep="\n")
    print(markdown(asyncio.run(measure(options.games, options.runs))))


if __name__ == "__main__":
    main()
