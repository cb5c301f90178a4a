"""`/turns`."""

import discord
from discord import app_commands

from bot.cards.by_post import turns_card
from bot.cards.card import Card
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.reply import Reply


def _is_shut_out(interaction: Interaction, channel_id: int) -> bool:
    """Anyone can be given a combatant in a channel that they can't open."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    user = interaction.user
    if not channel or channel_id == interaction.channel_id or not isinstance(user, discord.Member):
        return False
    return not channel.permissions_for(user).view_channel


class _Turns(BaseCog):
    @app_commands.command()
    async def turns(self, interaction: Interaction) -> None:
        """List the fights on this server that are waiting for you."""

        async def work(reply: Reply) -> Card:
            waiting = await self.responder.archive.waiting_for(reply.call)
            open_ = [one for one in waiting if not _is_shut_out(interaction, one.place.channel)]
            return turns_card(open_, reply.call.place.channel)

        await self.responder.answer(interaction, work, private=True)


async def setup(bot: Host) -> None:
    await bot.add_cog(_Turns(bot))
