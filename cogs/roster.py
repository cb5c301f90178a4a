"""`/roster`."""

import asyncio

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.notices import notice_card
from bot.cards.rosters import export_card, kept_card, list_card
from bot.roster import Format, check_size, template, write_file
from bot.ui.boxes import ROOM, roster_box
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.options import RosterName
from bot.ui.reply import Reply

_NEW_NAME = "A name for it. One that you already use is replaced"


class _Rosters(BaseCog):
    roster = app_commands.Group(name="roster", description="Your saved posses on this server")

    @roster.command()
    @app_commands.describe(name=_NEW_NAME, wounds="Keep their damage too, and who is down")
    async def save(self, interaction: Interaction, name: str, wounds: bool = False) -> None:
        """Keep your combatants from this fight under a name."""

        async def work(reply: Reply) -> Card:
            return kept_card(*await self.responder.rosters.save(reply.call, name, wounds=wounds))

        await self.responder.answer(interaction, work, private=True)

    @roster.command()
    @app_commands.describe(name="One of yours")
    async def edit(self, interaction: Interaction, name: RosterName) -> None:
        """Change a roster in the paste box."""

        async def work(reply: Reply) -> None:
            await reply.open(
                roster_box(*await self.responder.rosters.as_text(reply.call, name, ROOM))
            )

        await self.responder.answer(interaction, work, private=True)

    @roster.command()
    @app_commands.describe(
        name="One of yours, or a sample",
        side="The side it fights on",
        player="Who runs it, if not you",
        fresh="Leave out the wounds that it was saved with",
    )
    async def deploy(
        self,
        interaction: Interaction,
        name: RosterName,
        side: str | None = None,
        player: discord.User | None = None,
        fresh: bool = False,
    ) -> None:
        """Bring a roster into this channel's fight."""

        async def work(reply: Reply) -> None:
            owner = player.id if player else None
            action = await self.responder.rosters.deployment(
                reply.call, name, side, owner, fresh=fresh
            )
            await self.responder.announce(
                reply, await self.responder.referee.play(reply.call, action)
            )

        await self.responder.answer(interaction, work)

    @roster.command()
    async def list(self, interaction: Interaction) -> None:
        """List your rosters, and the samples."""

        async def work(reply: Reply) -> Card:
            return list_card(await self.responder.rosters.listings(reply.call))

        await self.responder.answer(interaction, work, private=True)

    @roster.command()
    @app_commands.describe(name="One of yours")
    async def delete(self, interaction: Interaction, name: RosterName) -> None:
        """Delete a roster."""

        async def work(reply: Reply) -> Card:
            return notice_card(f"Deleted {await self.responder.rosters.delete(reply.call, name)}")

        await self.responder.answer(interaction, work, private=True)

    @roster.command(name="import")
    @app_commands.describe(
        name=_NEW_NAME, file="CSV, XLSX or JSON; /roster export gives a template"
    )
    async def import_(self, interaction: Interaction, name: str, file: discord.Attachment) -> None:
        """Save a roster from a spreadsheet."""

        async def work(reply: Reply) -> Card:
            check_size(file.size)
            data = await reply.download(file)
            return kept_card(
                *await self.responder.rosters.take_in(reply.call, name, file.filename, data)
            )

        await self.responder.answer(interaction, work, private=True)

    @roster.command()
    @app_commands.describe(name="Leave it out for a template", format="csv unless given")
    async def export(
        self, interaction: Interaction, name: RosterName | None = None, format: Format = "csv"
    ) -> None:
        """Get a roster, or a template, as a file."""

        async def work(reply: Reply) -> Card:
            if name is None:
                game = (await self.responder.referee.look(reply.call.place)).view().game
                return export_card(
                    None, format, await asyncio.to_thread(template, game.key, format)
                )
            found, roster = await self.responder.rosters.find(reply.call, name)
            return export_card(found, format, await asyncio.to_thread(write_file, roster, format))

        await self.responder.answer(interaction, work, private=True)


async def setup(bot: Host) -> None:
    await bot.add_cog(_Rosters(bot))
