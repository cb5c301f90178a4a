"""`/mission`."""

import asyncio

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.channel.missions import list_card, mission_file_card
from bot.errors import UserError
from bot.fight.games import game_named
from bot.fight.missions.file import check_size
from bot.fight.missions.start import StartMission
from bot.play.uploads import mission_in
from bot.ui.host import BaseCog
from bot.ui.options import GameName, MissionName
from bot.ui.reply import Reply
from cogs import answering


class _Missions(BaseCog):
    mission = app_commands.Group(name="mission", description="A whole fight, ready to play")

    @mission.command()
    @app_commands.describe(
        name="A ready-made mission (the easiest unless given)",
        file="A mission file of your own",
        game="A variant to play it by, if not this channel's game or its own",
    )
    @answering()
    async def start(
        self,
        reply: Reply,
        name: MissionName | None = None,
        file: discord.Attachment | None = None,
        game: GameName | None = None,
    ) -> None:
        """Set up a mission, with its map, its forces and its briefing."""
        text = None
        if file:
            if name:
                raise UserError("Give a name or a file, and not both.", "name:")
            check_size(file.size)
            data = await reply.download(file)
            games = await self.responder.referee.games(reply.call)
            game = game and game_named(game, games).key
            text = await self.responder.uploads.read(reply.call, mission_in, data, games, game)
        await self.responder.act(reply, StartMission(name=name, text=text, game=game))

    @mission.command()
    @answering(private=True)
    async def list(self, reply: Reply) -> Card:
        """List the ready-made missions."""
        game = await self.responder.rosters.channels_game(reply.call)
        return await asyncio.to_thread(list_card, game)

    @mission.command()
    @answering()
    async def export(self, reply: Reply) -> Card:
        """Get this fight's set-up as a mission file."""
        result = await self.responder.referee.look(reply.call.place)
        return await asyncio.to_thread(mission_file_card, result.view(reply.call.caller.id))
