"""The floor: the least that a discord.py bot can do to answer `/attack`.

Trailboss's times and memory are stated as multiples of this bot's, on the same stand-in.
"""

import os

import discord
from discord import app_commands
from discord.ext import commands

TARGETS = [app_commands.Choice(name=f"Ripper {n}", value=f"Ripper {n}") for n in range(1, 13)]
CARD = discord.Embed(title="Tex attacks Ripper 1", description="3 hits for 5 damage.")


@app_commands.command()
async def attack(interaction: discord.Interaction, target: str) -> None:
    """Answer with a fixed card."""
    await interaction.response.send_message(embed=CARD)


@attack.autocomplete("target")
async def targets(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return TARGETS


class Floor(commands.AutoShardedBot):
    async def setup_hook(self) -> None:
        self.tree.add_command(attack)
        await self.tree.sync()


def main() -> None:
    bot = Floor(commands.when_mentioned, intents=discord.Intents(guilds=True))
    bot.run(os.environ["DISCORD_TOKEN"])
