"""Many channels that each act again as soon as they are answered."""

import asyncio
from functools import partial
from time import perf_counter

from ._contenders import Contender, floor, trailboss
from ._plan import Plan
from ._profile import profiled
from ._report import Row, megabytes
from ._tables import Table
from ._timing import Times, duration, interleaved

_CHANNELS = 50
_STRETCH = 500
_READINGS = 10
_SETTLED = 2  # readings, while the caches fill


async def throughput(plan: Plan) -> list[Row]:
    async with floor(_CHANNELS) as bare, trailboss("trailboss", _CHANNELS) as bot:
        samplers = [partial(_pace, contender) for contender in (bare, bot)]
        cpu = bot.cpu()
        async with profiled(plan.profiles, bare, bot):
            base, ours = await interleaved(samplers, plan.blocks // 2, size=1)
        each = (bot.cpu() - cpu) / bot.actions
    return [
        Row(
            f"Sustained actions, {_CHANNELS} channels at once",
            f"{_rate(ours):,.0f} a second",
            f"{duration(each)} of CPU each",
            f"floor: {_rate(base):,.0f} a second",
            f"n = {len(ours.blocks)} × {_STRETCH}; attacks, reloads and heals",
        )
    ]


async def soak(plan: Plan) -> list[Row]:
    async with trailboss("trailboss", _CHANNELS, history=False) as bot:
        readings, latencies = [], []
        async with profiled(plan.profiles, bot):
            for reading in range(1, _READINGS + 1):
                latencies.append(await _play(bot, until=plan.soak * reading // _READINGS))
                readings.append(bot.bot.rss)
    settled, highest = readings[_SETTLED - 1], max(readings[_SETTLED:])
    return [
        Row(
            f"Memory over a soak of {plan.soak:,} actions",
            f"{highest / settled:.3f}×",
            f"at most {megabytes(highest)}",
            f"after {plan.soak * _SETTLED // _READINGS:,}: {megabytes(settled)}",
            f"MB at each tenth: {', '.join(f'{size / 1e6:.1f}' for size in readings)}; "
            f"replies in {Times(latencies)}",
        )
    ]


async def _play(contender: Contender, until: int) -> list[float]:
    """Play until the contender has made so many actions, and give the attacks' times."""
    latencies = []

    async def keep_playing(table: Table) -> None:
        while contender.actions < until:
            await table.do_chores()
            await table.receive_action(call := await table.send_action())  # it may be deferred
            latencies.append(call.latency)

    await asyncio.gather(*map(keep_playing, contender.tables))
    return latencies


async def _pace(contender: Contender) -> float:
    """Seconds an action, over one stretch."""
    before, start = contender.actions, perf_counter()
    await _play(contender, until=before + _STRETCH)
    return (perf_counter() - start) / (contender.actions - before)


def _rate(paces: Times) -> float:
    return len(paces.ordered) / sum(paces.ordered)
