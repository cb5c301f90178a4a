"""`/game`."""

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.replies.games import delete_question, export_card, list_card
from bot.notation.files import text_of
from bot.play.games import check_size
from bot.ui import games
from bot.ui.host import BaseCog
from bot.ui.options import GameName, OwnGame
from bot.ui.reply import Reply
from cogs import answering

_WHICH = "Which game, if not this channel's"


class _Games(BaseCog):
    game = app_commands.Group(name="game", description="The games that this server can play")

    @game.command(name="import")
    @app_commands.describe(file="A game file, .toml or .txt; /game export gives one")
    @answering(private=True)
    async def import_(self, reply: Reply, file: discord.Attachment) -> Card:
        """Add a game of your own from a file."""
        check_size(file.size)
        return await games.save(self.responder, reply, text_of(await reply.download(file)))

    @game.command()
    @app_commands.describe(name="One of yours, or another to make a variant of. None for a new one")
    @answering(private=True)
    async def edit(self, reply: Reply, name: GameName | None = None) -> None:
        """Write or change a game in a box."""
        listing = None if name is None else await self.responder.games.find(reply.call, name)
        await games.open_box(self.responder, reply, listing)

    @game.command()
    @app_commands.describe(name=_WHICH)
    @answering(private=True)
    async def show(self, reply: Reply, name: GameName | None = None) -> Card:
        """A game's rules in plain sentences, with an attack to try."""
        game = await self.responder.games.named_or_in_play(reply.call, name)
        return await games.explain(self.responder, reply, game)

    @game.command()
    @app_commands.describe(name=_WHICH)
    @answering(private=True)
    async def export(self, reply: Reply, name: GameName | None = None) -> Card:
        """Get a game as a file."""
        return export_card(await self.responder.games.named_or_in_play(reply.call, name))

    @game.command()
    @answering(private=True)
    async def list(self, reply: Reply) -> Card:
        """List the games that can be played here."""
        listings = await self.responder.games.listings(reply.call)
        return list_card(listings, on_a_server=bool(reply.call.place.guild))

    @game.command()
    @app_commands.describe(name="One of yours, or anyone's with Manage Server")
    @answering(private=True)
    async def delete(self, reply: Reply, name: OwnGame) -> Card:
        """Delete a game, after asking."""
        listing = await self.responder.games.find(reply.call, name)
        self.responder.games.must_be_free_to_delete(reply.call, listing)
        return delete_question(listing)
