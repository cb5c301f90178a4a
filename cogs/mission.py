"""`/mission`."""

import asyncio

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.channel.missions import list_card, mission_file_card
from bot.errors import UserError
from bot.fight.missions.file import check_size
from bot.fight.missions.start import StartMission
from bot.play.uploads import mission_in
from bot.ui.host import BaseCog
from bot.ui.options import MissionName
from bot.ui.reply import Reply
from cogs import answering


class _Missions(BaseCog):
    mission = app_commands.Group(name="mission", description="A whole fight, ready to play")

    @mission.command()
    @app_commands.describe(
        name="A ready-made mission (the easiest unless given)", file="A mission file of your own"
    )
    @answering()
    async def start(
        self, reply: Reply, name: MissionName | None = None, file: discord.Attachment | None = None
    ) -> None:
        """Set up a mission, with its map, its forces and its briefing."""
        text = None
        if file:
            if name:
                raise UserError("Give a name or a file, and not both.", "name:")
            check_size(file.size)
            data = await reply.download(file)
            text = await self.responder.uploads.read(reply.call, mission_in, data)
        await self.responder.act(reply, StartMission(name=name, text=text))

    @mission.command()
    @answering(private=True)
    async def list(self, reply: Reply) -> Card:
        """List the ready-made missions."""
        return await asyncio.to_thread(list_card)

    @mission.command()
    @answering()
    async def export(self, reply: Reply) -> Card:
        """Get this fight's set-up as a mission file."""
        result = await self.responder.referee.look(reply.call.place)
        return await asyncio.to_thread(mission_file_card, result.view(reply.call.caller.id))
