"""`/mission`."""

import asyncio

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.replies.missions import delete_question, fight_file_card, list_card, saved_file_card
from bot.errors import UserError
from bot.fight.games import game_named
from bot.fight.missions.file import check_size
from bot.fight.missions.start import StartMission
from bot.play.uploads import mission_in
from bot.ui import missions
from bot.ui.host import BaseCog
from bot.ui.options import GameName, MissionName, MissionToDelete, OwnMission, RosterName
from bot.ui.reply import Reply
from cogs import answering


class _Missions(BaseCog):
    mission = app_commands.Group(name="mission", description="A whole fight, ready to play")

    @mission.command()
    @app_commands.describe(
        name="A ready-made mission or this server's (the easiest unless given)",
        file="A mission file of your own",
        game="A variant to play it by, if not this channel's game or its own",
        roster="A roster to play it with, in place of its own players",
    )
    @answering()
    async def start(
        self,
        reply: Reply,
        name: MissionName | None = None,
        file: discord.Attachment | None = None,
        game: GameName | None = None,
        roster: RosterName | None = None,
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
        posse = await self.responder.rosters.posse(reply.call, roster) if roster else None
        await self.responder.act(reply, StartMission(name=name, text=text, game=game, posse=posse))

    @mission.command()
    @answering(private=True)
    async def list(self, reply: Reply) -> Card:
        """Pick a mission to start, and see which you have won."""
        call, kept = reply.call, self.responder.missions
        game = await self.responder.rosters.channels_game(call)
        saved, won = await kept.listings(call), await kept.won(call)
        on_a_server = bool(call.place.guild)
        return await asyncio.to_thread(list_card, game, saved, won, on_a_server=on_a_server)

    @mission.command()
    @app_commands.describe(
        name="What to call it, if not what the fight or the file is called",
        file="A mission file, in place of this channel's fight",
    )
    @answering(private=True)
    async def save(
        self, reply: Reply, name: str | None = None, file: discord.Attachment | None = None
    ) -> Card | None:
        """Keep this fight's set-up, or a file, as a mission for everyone here."""
        if file is None:
            await missions.open_box(self.responder, reply, name)
            return None
        check_size(file.size)
        data = await reply.download(file)
        return missions.saved(
            reply, await self.responder.missions.save_file(reply.call, data, name)
        )

    @mission.command()
    @app_commands.describe(name="One of yours, or anyone's with Manage Server")
    @answering(private=True)
    async def delete(self, reply: Reply, name: MissionToDelete) -> Card:
        """Delete a saved mission, after asking."""
        listing = await self.responder.missions.find(reply.call, name)
        self.responder.missions.must_be_free_to_delete(reply.call, listing)
        return delete_question(listing, reply.call.caller.id)

    @mission.command()
    @app_commands.describe(name="One that you saved, in place of this channel's fight")
    @answering()
    async def export(self, reply: Reply, name: OwnMission | None = None) -> Card:
        """Get this fight's set-up, or a mission that you saved, as a file."""
        if name:
            listing = await self.responder.missions.find(reply.call, name)
            return saved_file_card(listing, await self.responder.missions.text(reply.call, listing))
        result = await self.responder.referee.look(reply.call.place)
        return await asyncio.to_thread(fight_file_card, result.view(reply.call.caller.id))
