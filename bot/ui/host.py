"""What cogs and autocomplete can count on the bot to have."""

import discord
from discord.ext import commands

from bot.ui.desk import Desk


class Host(commands.AutoShardedBot):
    desk: Desk
    privacy_url: str | None
    command_ids: dict[str, int]  # by top-level name; empty until Discord has given them


Interaction = discord.Interaction[Host]


class Family(commands.Cog):
    """One family of commands."""

    def __init__(self, bot: Host) -> None:
        self.desk = bot.desk
