"""The limit: the least that a bot can do and still store a result and show a picture.

It has no rules. For `/attack` it commits one row, as durably as Trailboss does, and uploads a
picture that was drawn at the start.
"""

import os
from io import BytesIO

import aiosqlite
import discord
from discord.ext import commands

from bot.cards.pictures import DieFace, attack_strip

from .floor import CARD

DICE = [DieFace(12, face, "hit" if face > 6 else "miss", False) for face in (3, 9, 7, 11)]
PICTURE = attack_strip([DICE], None)
PICTURED = CARD.copy().set_image(url="attachment://dice.png")


class Limit(commands.AutoShardedBot):
    async def setup_hook(self) -> None:
        db = await aiosqlite.connect(os.environ["TRAILBOSS_DATABASE"], isolation_level=None)
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS attacks (id INTEGER PRIMARY KEY, target TEXT);"
        )

        @self.tree.command()
        async def attack(interaction: discord.Interaction, target: str) -> None:
            """Store one row, and answer with a fixed card."""
            await db.execute("INSERT INTO attacks VALUES (?, ?)", (interaction.id, target))
            picture = discord.File(BytesIO(PICTURE), "dice.png")
            await interaction.response.send_message(embed=PICTURED, file=picture)

        await self.tree.sync()


def main() -> None:
    bot = Limit(commands.when_mentioned, intents=discord.Intents(guilds=True))
    bot.run(os.environ["DISCORD_TOKEN"])
