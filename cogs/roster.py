"""`/roster`."""

import asyncio

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.controls import Verb, control_id
from bot.cards.replies.rosters import deleted_card, export_card, list_card, saving_card
from bot.fight.requests.combatants import Deploy
from bot.fight.state import handle
from bot.roster import Format, check_size, template, write_file
from bot.ui.boxes import ROOM, roster_box
from bot.ui.host import BaseCog
from bot.ui.options import RosterName, SaveName, SideName
from bot.ui.reply import Reply
from cogs import answering

_NEW_NAME = "A name for it. If you already use it, you are asked first"


class _Rosters(BaseCog):
    roster = app_commands.Group(name="roster", description="Your saved posses on this server")

    @roster.command()
    @app_commands.describe(
        name=_NEW_NAME,
        wounds="Keep their damage too, and who is down",
        side="Save this whole side, by its name or a member's",
        player="Save this player's combatants, if not yours",
    )
    @answering(private=True)
    async def save(
        self,
        reply: Reply,
        name: SaveName,
        wounds: bool = False,
        side: SideName | None = None,
        player: discord.User | None = None,
    ) -> Card:
        """Keep your combatants from this fight under a name."""
        saving = await self.responder.rosters.save(
            reply.call, name, wounds=wounds, side=side, player=player.id if player else None
        )
        return saving_card(saving, reply.interaction.id)

    @roster.command()
    @app_commands.describe(name="One of yours")
    @answering(private=True)
    async def edit(self, reply: Reply, name: RosterName) -> None:
        """Change a roster in the paste box."""
        found, text = await self.responder.rosters.as_text(reply.call, name, ROOM)
        await reply.open(roster_box(found, text), control_id(Verb.EDIT, None, handle(found)))

    @roster.command()
    @app_commands.describe(
        name="One of yours, or a sample",
        side="The side it fights on",
        player="Who runs it, if not you",
        fresh="Leave out its saved damage. Lasting conditions stay",
    )
    @answering()
    async def deploy(
        self,
        reply: Reply,
        name: RosterName,
        side: str | None = None,
        player: discord.User | None = None,
        fresh: bool = False,
    ) -> None:
        """Bring a roster into this channel's fight."""
        owner = player.id if player else None
        name, kept = await self.responder.rosters.find(reply.call, name)
        request = Deploy(
            roster=name, game=kept.game, figures=kept.figures, side=side, player=owner, fresh=fresh
        )
        await self.responder.announce(reply, await self.responder.referee.play(reply.call, request))

    @roster.command()
    @answering(private=True)
    async def list(self, reply: Reply) -> Card:
        """List your rosters, and the samples."""
        return list_card(await self.responder.rosters.listed(reply.call))

    @roster.command()
    @app_commands.describe(name="One of yours")
    @answering(private=True)
    async def delete(self, reply: Reply, name: RosterName) -> Card:
        """Delete a roster."""
        deleted = await self.responder.rosters.delete(reply.call, name)
        return deleted_card(deleted, reply.interaction.id)

    @roster.command(name="import")
    @app_commands.describe(
        name=_NEW_NAME, file="A spreadsheet, CSV or JSON; /roster export gives a template"
    )
    @answering(private=True)
    async def import_(self, reply: Reply, name: str, file: discord.Attachment) -> Card:
        """Save a roster from a spreadsheet."""
        check_size(file.size)
        data = await reply.download(file)
        saving = await self.responder.rosters.take_in(reply.call, name, file.filename, data)
        return saving_card(saving, reply.interaction.id)

    @roster.command()
    @app_commands.describe(name="Leave it out for a template", format="csv unless given")
    @answering(private=True)
    async def export(
        self, reply: Reply, name: RosterName | None = None, format: Format = "csv"
    ) -> Card:
        """Get a roster, or a template, as a file."""
        if name is None:
            game = await self.responder.rosters.channels_game(reply.call)
            return export_card(None, format, await asyncio.to_thread(template, game, format))
        found, roster = await self.responder.rosters.find(reply.call, name)
        games = await self.responder.referee.games(reply.call)
        data = await asyncio.to_thread(write_file, roster, format, games)
        return export_card(found, format, data)
