"""A run of the AIs: how long it takes, and how long other channels wait meanwhile."""

import asyncio
from itertools import cycle

from bot.notation.programs import PROGRAMS
from tests.standin import Call

from ._contenders import Contender, trailboss
from ._plan import Plan
from ._report import Row
from ._script import posse
from ._tables import require
from ._timing import Times, duration

_PATIENCE = 120.0


class _Ambush:
    """A GM's one combatant against AIs of all five programs. Each run plays every AI once."""

    def __init__(self, bot: Contender) -> None:
        self._discord, self._channel = bot.discord, bot.discord.server().channel()
        self._user = bot.discord.user()

    async def set_up(self, ais: int, size: str, seed: int) -> None:
        lines = zip(posse(ais).replace("HP30", "HP999").splitlines(), cycle(PROGRAMS))
        sheets = [f"{line}; program: {program}" for line, program in lines]
        sheets = ["Hero AR6 HP9999; side Law", *sheets]
        for start in range(0, len(sheets), 20):
            box = await self._discord.slash(self._user, self._channel, "combatant paste")
            await box.modal(_PATIENCE)
            text = {"posse": "\n".join(sheets[start : start + 20])}
            await self._card(await self._discord.submit_modal(box, text))
        await self.say("map new", size=size, seed=seed)
        await self.say("initiative roll")
        await self.say("initiative set", combatant="Hero", value=99)
        await self.say("initiative auto")

    async def say(self, command: str, **options: object) -> Call:
        await asyncio.sleep(0.5)  # within the flood limit
        call = await self._discord.slash(self._user, self._channel, command, **options)
        await self._card(call)
        return call

    async def _card(self, call: Call) -> None:
        card = await call.result(_PATIENCE)
        require(not card.private and "can do no more" not in card.text, f"{call} got {card}")


async def auto(plan: Plan) -> list[Row]:
    async with trailboss("trailboss", 1) as bot:
        attacks, runs = Times([[]]), Times([[]])
        for seed in range(plan.blocks // 4):
            await (ambush := _Ambush(bot)).set_up(12, "24x18", seed)
            for _ in range(5):
                runs.blocks[0].append((await ambush.say("initiative auto")).latency)
                attacks.blocks[0] += [await _attack(bot) for _ in range(10)]
        await (crowd := _Ambush(bot)).set_up(99, "60x48", 0)
        waits, longest = Times([[]]), 0.0
        for _ in range(plan.bursts + 2):
            running = asyncio.create_task(crowd.say("initiative auto"))
            await asyncio.sleep(0.5)
            while not running.done():
                waits.blocks[0].append(await _attack(bot))
            longest = max(longest, running.result().latency)
    return [
        Row(
            "A run of 12 AIs on 24×18, with its card",
            f"{runs.median / attacks.median:.1f}×",
            str(runs),
            f"`/attack` with no map: {attacks}",
            f"n = {len(runs.ordered)}; rounds 2 to 6",
        ),
        Row(
            "Another channel's `/attack` during a run of 99 AIs on 60×48",
            f"slowest {duration(waits.ordered[-1])}",
            str(waits),
            f"alone: {attacks}",
            f"n = {len(waits.ordered)}; the longest run took {duration(longest)}",
        ),
    ]


async def _attack(bot: Contender) -> float:
    (table,) = bot.tables
    await table.do_chores()
    await asyncio.sleep(0.02)
    return (await table.act()).latency
