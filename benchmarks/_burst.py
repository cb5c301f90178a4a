"""500 channels that attack or move at the same instant, and the memory that it takes."""

import asyncio
from dataclasses import dataclass, field

from ._contenders import Contender, floor, trailboss
from ._map_script import OnMap
from ._plan import Plan
from ._profile import profiled
from ._report import Row, megabytes
from ._timing import Times, duration, undisturbed

_CHANNELS = 500


@dataclass
class _Tally:
    times: Times = field(default_factory=Times)
    acknowledged: float = 0  # the slowest
    late: int = 0  # never acknowledged, as Discord refuses that after 3 s
    deferred: int = 0
    lost: int = 0
    rate_limited: int = 0
    peak: int = 0

    @property
    def slowest(self) -> float:
        return self.times.ordered[-1]

    def __str__(self) -> str:
        late = f"over 3 s, for {self.late}"
        return (
            f"{self.times}, slowest {duration(self.slowest)}, "
            f"slowest acknowledgement {late if self.late else duration(self.acknowledged)}"
        )


async def burst(plan: Plan, on: OnMap | None = None) -> list[Row]:
    """Every burst meets a new process, with no connections open. The worst one counts."""
    ours = {"warm": _Tally(), "cold": _Tally()}
    theirs = {"warm": _Tally(), "cold": _Tally()}
    async with (
        floor(_CHANNELS) as bare,
        trailboss("trailboss", _CHANNELS, actions=2 if on else 12, on=on) as bot,
    ):
        for state in [*ours] * plan.bursts:
            await _burst(plan, bare, state, theirs[state])
            await _burst(plan, bot, state, ours[state])
            if ours[state].lost or ours[state].late:
                # Discord has refused answers, and the scripts may not know how their fights stand.
                bot.strict = False
                break
    peak, base = (max(tally.peak for tally in side.values()) for side in (ours, theirs))
    memory = Row(
        "Peak memory after that",
        f"{peak / base:.2f}×",
        megabytes(peak),
        f"floor: {megabytes(base)}",
    )
    doing = "moving at once, each on its own map" if on else "attacking at once"
    return [*(_row(doing, s, ours[s], theirs[s]) for s in ours if ours[s].times.blocks), memory]


async def map_burst(plan: Plan) -> list[Row]:
    return await burst(plan, OnMap("move"))


async def _burst(plan: Plan, contender: Contender, state: str, tally: _Tally) -> None:
    await contender.restart()
    limited_before = contender.rate_limited
    if state == "warm":
        for table in contender.tables:
            await table.autocomplete()
    async with profiled(plan.profiles and plan.profiles / state, contender):
        with undisturbed():
            with contender.discord.together():
                calls = [await table.send_action() for table in contender.tables]
            # Checking cards takes time from the stand-in, so it waits until they are all in.
            await asyncio.gather(*(call.result(30) for call in calls), return_exceptions=True)
    for table, call in zip(contender.tables, calls, strict=True):
        if call.result_at:
            await table.receive_action(call)
    tally.times.blocks.append([call.latency for call in calls if call.result_at])
    waits = (call.acknowledged_at - call.sent_at for call in calls if call.acknowledged_at)
    tally.acknowledged = max([tally.acknowledged, *waits])
    tally.late += sum(not call.acknowledged_at for call in calls)
    tally.deferred += sum(call.deferred for call in calls)
    tally.lost += sum(not call.result_at for call in calls)
    await asyncio.sleep(1)  # the bot has yet to read Discord's answers
    tally.rate_limited += contender.rate_limited - limited_before
    tally.peak = max(tally.peak, contender.bot.peak_rss)
    for table in () if tally.lost else contender.tables:
        await table.do_chores()
    # Its trackers would go on catching up during the other's burst.
    await contender.bot.stop()


def _row(doing: str, state: str, ours: _Tally, theirs: _Tally) -> Row:
    fights = "fights in memory" if state == "warm" else "cold after a restart"
    return Row(
        f"{_CHANNELS} channels {doing}, {fights}",
        f"{duration(ours.slowest)} ({ours.slowest / theirs.slowest:.2f}×)",
        str(ours),
        f"floor: {theirs}",
        f"n = {len(ours.times.blocks)} × {_CHANNELS}; {ours.deferred} deferred; {ours.lost} lost; "
        f"{ours.rate_limited} requests rate-limited",
    )
