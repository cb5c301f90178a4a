"""`/help`."""

import asyncio

from discord import app_commands

from bot.cards.card import Card
from bot.cards.replies.help import Topic, help_card
from bot.ui.host import BaseCog
from bot.ui.reply import Reply
from cogs import answering


class _Help(BaseCog):
    @app_commands.command()
    @app_commands.describe(topic="What to know more about")
    @answering(private=True)
    async def help(self, reply: Reply, topic: Topic = "start") -> Card:
        """Examples to copy, for the game in play."""
        game = await self.responder.referee.game(reply.call)
        ids, privacy = self.bot.command_ids, self.bot.privacy_url
        return await asyncio.to_thread(help_card, game, topic, ids, privacy)
