"""The time to one reply, from a bot that has nothing else to do but keep its trackers."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import cycle

from tests.standin import Call

from ._contenders import Contender, floor, trailboss
from ._map_script import OnMap
from ._plan import Plan
from ._profile import profiled
from ._report import Row, compared, megabytes
from ._tables import Table, require
from ._timing import Times, interleaved

_TABLES = 5
# A bot still has Discord's answer to read after its reply, which the next time must not include.
_PAUSE = 0.002
# The logs grow during the measure, and the longer must stay 10 times the shorter to the end.
_SHORT_LOG, _LONG_LOG = 1_000, 20_000
_FEW_STORED, _MANY_STORED = 1_000, 10_000
_COPY = 'version = 1\nname = "Copy"\nbased_on = "Dinosaur Cowboys"\n'
# The script's players heal in time only if no attack deals over 12.
_FOUR_ROLLS = f"""{_COPY}
rolls.attack = {{ reroll = "face = 2", explode = "face = 12" }}
rolls.wound = {{ die = 6, dice = "hits", needs = 3, reroll = "face = 1" }}
rolls.save = {{ by = "target", die = 6, dice = "wound.successes", needs = 5 }}
rolls.harm = {{ die = 6, dice = "save.failures" }}
values.damage = "min(12, harm.total)"
"""


async def attack(plan: Plan) -> list[Row]:
    async with (
        floor(_TABLES) as bare,
        floor(_TABLES, bot="limit") as limit,
        trailboss("picture", _TABLES) as drawn,
        trailboss("no-picture", _TABLES, pictures=False) as plain,
    ):
        base, least, with_it, without = await _times(plan, Table.act, bare, limit, drawn, plain)
        title = "`/attack` in a fight of 12, committed"
        return [
            compared("The limit: one row and a ready-made picture", least, base, against="floor"),
            compared(f"{title}, with its picture", with_it, least, against="limit"),
            compared(f"{title}, without its picture", without, least, against="limit"),
        ]


async def uploaded(plan: Plan) -> list[Row]:
    async with (
        trailboss("ours", _TABLES) as ours,
        trailboss("copy", _TABLES, upload=_COPY) as copy,
        trailboss("four-rolls", _TABLES, upload=_FOUR_ROLLS) as four,
    ):
        base, same, longer = await _times(plan, Table.act, ours, copy, four)
        return [
            compared("`/attack` in an uploaded copy of our game", same, base, against="ours"),
            compared("`/attack` in an uploaded game of four rolls", longer, base, against="ours"),
        ]


async def autocomplete(plan: Plan) -> list[Row]:
    async with floor(_TABLES) as bare, trailboss("trailboss", _TABLES) as bot:
        base, ours = await _times(plan, Table.autocomplete, bare, bot)
        title = "Autocomplete in that fight, 12 targets"
        return [compared(title, ours, base, against="floor")]


async def long_log(plan: Plan) -> list[Row]:
    async with (
        trailboss("short", _TABLES, log=_SHORT_LOG) as short,
        trailboss("long", _TABLES, log=_LONG_LOG) as long,
    ):
        base, ours = await _times(plan, Table.act, short, long)
        few, many = max(short.logged()), min(long.logged())
        require(many >= 10 * few, f"A log of {many} is not 10 times one of {few}")
        title = f"`/attack` with a log of {_LONG_LOG:,} entries"
        against, notes = f"log of {_SHORT_LOG:,}", f"{many:,} and {few:,} entries at the end"
        return [compared(title, ours, base, against=against, notes=notes)]


async def many_stored(plan: Plan) -> list[Row]:
    async with (
        trailboss("few", _TABLES, stored=_FEW_STORED) as few,
        trailboss("many", _TABLES, stored=_MANY_STORED) as many,
    ):
        base, ours = await _times(plan, Table.act, few, many)
        sizes = (megabytes(bot.database.stat().st_size) for bot in (many, few))
        title = f"`/attack` with {_MANY_STORED:,} stored fights"
        against, notes = f"{_FEW_STORED:,} stored", f"files of {' and '.join(sizes)}"
        return [compared(title, ours, base, against=against, notes=notes)]


async def crowd(plan: Plan) -> list[Row]:
    async with trailboss("12", _TABLES) as small, trailboss("100", _TABLES, size=100) as large:
        base, ours = await _times(plan, Table.act, small, large)
        title = "`/attack` in a fight of 100, two weapons each, tracker live"
        return [compared(title, ours, base, against="fight of 12", notes=_redraws(large))]


async def move(plan: Plan) -> list[Row]:
    return await _against_no_map(
        plan, OnMap("move"), "`/move` on 24×18, committed, with its picture"
    )


async def map_attack(plan: Plan) -> list[Row]:
    return await _against_no_map(plan, OnMap("attack"), "`/attack` on 24×18, measured by the map")


async def map_autocomplete(plan: Plan) -> list[Row]:
    async with floor(_TABLES) as bare, trailboss("trailboss", _TABLES, on=OnMap("attack")) as bot:
        base, ours = await _times(plan, Table.autocomplete, bare, bot)
        title = "Autocomplete on 24×18, 11 targets with distances and cover"
        return [compared(title, ours, base, against="floor")]


async def map_crowd(plan: Plan) -> list[Row]:
    plan = replace(plan, blocks=plan.blocks // 2)  # planning each move of 100 is slow
    async with (
        trailboss("12", _TABLES, on=OnMap("move")) as small,
        trailboss("100", _TABLES, size=100, on=OnMap("move", "60x48")) as large,
    ):
        base, ours = await _times(plan, Table.act, small, large)
        title = "`/move` in a fight of 100 on 60×48, tracker live"
        return [compared(title, ours, base, against="12 on 24×18", notes=_redraws(large))]


async def _against_no_map(plan: Plan, on: OnMap, title: str) -> list[Row]:
    async with trailboss("no-map", _TABLES) as plain, trailboss("map", _TABLES, on=on) as mapped:
        base, ours = await _times(plan, Table.act, plain, mapped)
        against = "`/attack` with no map"
        return [compared(title, ours, base, against=against, notes=_redraws(mapped))]


def _redraws(contender: Contender) -> str:
    require(contender.redraws() >= _TABLES, "The trackers were not live")
    return f"{contender.redraws()} tracker redraws"


async def _times(
    plan: Plan, ask: Callable[[Table], Awaitable[Call]], *contenders: Contender
) -> list[Times]:
    def sampler(contender: Contender) -> Callable[[], Awaitable[float]]:
        tables = cycle(contender.tables)

        async def sample() -> float:
            table = next(tables)
            await table.do_chores()
            await asyncio.sleep(_PAUSE)
            return (await ask(table)).latency

        return sample

    async with profiled(plan.profiles, *contenders):
        return await interleaved(list(map(sampler, contenders)), plan.blocks)
