"""Killing the bot at random moments under load, and accounting for every shot afterwards."""

import asyncio
import json
import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.saloon import SHOT, open_town, sql
from tests.standin import Rate

CHANNELS = 6
PLAYERS = 2
LONGEST_LIFE = 0.3
_CARD = re.compile(r"Tex fires Gun at Bandit\n.*\n(.*)\n")
_TOTAL = re.compile(r"(\d+) damage taken")


@dataclass
class Tally:
    kills: int = 0
    sent: int = 0
    stored: int = 0
    shown: int = 0
    cut_off: int = 0  # sent, and not shown when the bot was killed
    stored_unshown: int = 0  # of those, the ones that were already on disk
    redelivered: int = 0
    lost: int = 0
    doubled: int = 0
    damaged: int = 0


async def kill_under_load(kills: int, seed: int) -> Tally:
    async with open_town() as town:
        town.discord.rates.per_channel = Rate(1_000, 1.0)
        await town.bot.start()
        saloons = await asyncio.gather(*(town.duel(begun=True) for _ in range(CHANNELS)))
        run = _Run(town, saloons, random.Random(seed))
        for _ in range(kills):
            await run.live_and_die()
            run.audit()
            await town.bot.start()
            # Keeps off the crash-loop wait. It comes after the start, so the bot recovers the file.
            town.sql("DELETE FROM notes WHERE key = 'starts 0'")
            await run.redeliver()
        await town.discord.until(lambda: not run.unshown(), 30)
        await town.bot.stop()
        run.audit()
        return run.tally


class _Run:
    def __init__(self, town, saloons, chance):
        self.town, self.saloons, self.chance = town, saloons, chance
        self.tally = Tally()
        self.calls = []

    async def live_and_die(self):
        already = len(self.calls)
        players = [asyncio.create_task(self._play(s)) for s in self.saloons for _ in range(PLAYERS)]
        await self.town.discord.until(lambda: any(c.messages for c in self.calls[already:]), 30)
        await asyncio.sleep(self.chance.uniform(0, LONGEST_LIFE))
        await self.town.bot.kill()
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)
        self.tally.kills += 1
        self.tally.cut_off += len(self.unshown())

    async def redeliver(self):
        """All that went unanswered, and some that didn't."""
        for call in [*self.unshown(), *self.chance.choices(self.calls[-50:], k=5)]:
            self.tally.redelivered += 1
            await self.town.discord.redeliver(call)

    def unshown(self):
        late = {message.nonce for s in self.saloons for message in s.channel.messages}
        return [call for call in self.calls if not call.messages and str(call.id) not in late]

    def audit(self):
        tally, shown = self.tally, shots_shown(self.saloons)
        with TemporaryDirectory() as folder:
            for file in self.town.path.parent.glob(f"{self.town.path.name}*"):
                shutil.copy(file, folder)
            copy = Path(folder, self.town.path.name)
            tally.damaged += sql(copy, "PRAGMA integrity_check") != [("ok",)]
            stored, adds_up = shots_stored(copy)
        sent = Counter(call.channel.id for call in self.calls)
        applied = Counter(channel for channel, *_ in stored.elements())
        tally.sent, tally.stored, tally.shown = sent.total(), stored.total(), shown.total()
        tally.stored_unshown += (stored - shown).total()
        tally.lost = max(tally.lost, (shown - stored).total())
        tally.doubled = max(tally.doubled, (applied - sent).total())
        tally.damaged += not adds_up

    async def _play(self, saloon):
        while True:
            # A new user each time, so that the flood limit stays out of it.
            player = saloon.discord.user()
            # Held until it is on the list, which being cancelled could otherwise prevent.
            with saloon.discord.together():
                self.calls.append(call := await saloon.send("attack", player, **SHOT))
            await call.result(60)


def shots_shown(saloons):
    """Each attack card in the channels, as its channel, its dice and the Bandit's wounds."""
    shots = Counter()
    for saloon in saloons:
        for message in saloon.channel.messages:
            if card := _CARD.match(text := message.text):
                dice, total = tuple(map(int, re.findall(r"\d+", card[1]))), _TOTAL.search(text)
                shots[saloon.channel.id, dice, int(total[1]) if total else 0] += 1
    return shots


def shots_stored(path):
    """The same from the log, and whether each fight's state is the sum of its log."""
    shots, damage = Counter(), Counter()
    log = "SELECT channel_id, events FROM log JOIN encounters USING (guild_id, encounter_id)"
    for channel, events in sql(path, log):
        for event in json.loads(events):
            if event["kind"] == "attacked":
                dice = tuple(die["face"] for die in event["result"]["throws"][0]["dice"])
                shots[channel, dice, event["harm"]["after"]["wounds"]] += 1
                damage[channel] += event["result"]["damage"]
    wounds = sql(
        path,
        "SELECT channel_id, coalesce(json_extract(state, '$.combatants.2.wounds'), 0) "
        "FROM channels JOIN snapshots USING (guild_id, encounter_id) WHERE position = head",
    )
    return shots, Counter(dict(wounds)) == damage
