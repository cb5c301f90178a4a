"""A real `trailboss run` on the stand-in, and channels to play in."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from tests.standin import Discord, Rate

RUN = ("bot.cli:main", "run")
SHOT = {"attacker": "Tex", "target": "Bandit", "force": True}
# Three hits and 2 Damage.
FIVE_DAMAGE = SHOT | {"dice": "7 8 9"}


def one_of_two(shard):
    """The settings of one of two processes, which may start even if SQLite has the race."""
    return {"TRAILBOSS_SHARD_COUNT": 2, "TRAILBOSS_SHARD_IDS": shard, "STANDIN_SQLITE": "3.51.3"}


class Town:
    """The stand-in, a bot on it, and that bot's database."""

    def __init__(self, discord, **env):
        self.discord = discord
        self.server = discord.server()
        self.bot = discord.bot(*RUN, env=env)
        self.path = Path(self.bot.env["TRAILBOSS_DATABASE"])

    def saloon(self, channel=None):
        return Saloon(self, channel or self.server.channel())

    async def duel(self, channel=None, *, begun=False, **bandit):
        """Tex against a Bandit who has no Hitpoints to run out of. Anyone may run either."""
        saloon = self.saloon(channel)
        sheet = {"armor": 6, "weapons": "Gun 3A 2D ranged"}
        await saloon.do("encounter start", gm=False)
        await saloon.do("encounter rules", open_table=True)
        await saloon.do("combatant add", name="Tex", **sheet)
        await (await saloon.send("combatant add", name="Bandit", **sheet, **bandit)).result()
        if bandit.get("hidden"):
            await self.discord.until(lambda: saloon.showing("Bandit joins"))
        if begun:
            saloon.opening = await saloon.do("initiative roll", dice="10 5")
            await self.discord.until(lambda: saloon.trackers and saloon.tracker_is_stored)
        return saloon

    async def restart(self, *, kill=True):
        await (self.bot.kill() if kill else self.bot.stop())
        await self.bot.start()

    async def command(self, *arguments, **env):
        """Run `trailboss` with the bot's settings, and give its exit code and its output."""
        process = self.discord.bot(RUN[0], *map(str, arguments), env=self.bot.env | env)
        await process.start(wait=False)
        return await process.exited(60), process.log

    def sql(self, statement, *values):
        return sql(self.path, statement, *values)

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            yield

    def refused(self, code):
        return sum(violation.code == code for violation in self.discord.violations)


class Saloon:
    def __init__(self, town, channel):
        self.town, self.discord, self.channel = town, town.discord, channel
        self.tex = self.discord.user("Tex")

    async def send(self, command, by=None, /, **options):
        return await self.discord.slash(by or self.tex, self.channel, command, **options)

    async def say(self, command, by=None, /, **options):
        return await (await self.send(command, by, **options)).result(30)

    async def do(self, command, by=None, /, **options):
        card = await self.say(command, by, **options)
        assert not card.private, card
        return card

    async def press(self, card, label, by=None):
        return await self.discord.click(by or self.tex, card, label=label)

    async def end_turn(self, card, by=None):
        (button,) = (c["custom_id"] for c in card.components if ":next:" in c["custom_id"])
        return await self.discord.click(by or self.tex, card, custom_id=button)

    async def shot_lined_up(self):
        """The private card whose Roll button fires Tex's first shot."""
        return await (await self.open_attack(self.opening)).result()

    async def open_attack(self, card, by=None):
        button = next(c["custom_id"] for c in card.components if ":open:" in c["custom_id"])
        return await self.discord.click(by or self.tex, card, custom_id=button)

    async def settled(self):
        """Return once all that was sent before has had its turn at the channel's lock."""
        assert "settled" in (await self.say("roll", self.discord.user(), dice="d6 # settled")).text

    def expire_tokens(self):
        for call in self.discord.calls.values():
            if call.channel is self.channel:
                call.expire()

    def showing(self, text):
        return [m for m in self.channel.messages if text in m.text and not m.private]

    @property
    def trackers(self):
        headings = ("Round ", "The fight is over", "Before initiative")
        return [
            message
            for message in self.showing("Dinosaur Cowboys\n")
            if message.embeds[0]["title"].startswith(headings)
            and "Latest first" not in message.text
        ]

    @property
    def tracker_is_stored(self):
        query = "SELECT tracker_id FROM encounters WHERE channel_id = ?"
        return (self.trackers[-1].id,) in self.town.sql(query, self.channel.id)

    @property
    def state(self):
        ((state,),) = self.town.sql(
            "SELECT state FROM channels JOIN snapshots USING (guild_id, encounter_id) "
            "WHERE position = head AND channel_id = ?",
            self.channel.id,
        )
        return json.loads(state)

    @property
    def cast(self):
        return {combatant["name"]: combatant for combatant in self.state["combatants"].values()}

    @property
    def wounds(self):
        """The Bandit's, as the file has them."""
        return self.cast["Bandit"].get("wounds", 0)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


@asynccontextmanager
async def open_town(**env):
    """With the bot not yet started."""
    async with Discord() as discord:
        discord.forks = True
        # Tests share a bot, and one's requests must not count against the next.
        discord.rates.overall = Rate(1_000, 1.0)
        yield Town(discord, **env)
