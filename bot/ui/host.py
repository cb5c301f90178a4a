"""What cogs and autocomplete can count on the bot to have."""

import discord
from discord.ext import commands

from bot.ui.responder import Responder


class Host(commands.AutoShardedBot):
    responder: Responder
    privacy_url: str | None
    command_ids: dict[str, int]  # by top-level name; empty until Discord has given them


Interaction = discord.Interaction[Host]


class BaseCog(commands.Cog):
    """One family of commands. Defining one in `cogs` adds it."""

    def __init__(self, bot: Host) -> None:
        self.bot, self.responder = bot, bot.responder
