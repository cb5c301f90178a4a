"""`/forget`."""

from discord import app_commands

from bot.cards.card import Card
from bot.cards.replies.notices import forget_question
from bot.play.retention import Scope
from bot.ui.host import BaseCog
from bot.ui.reply import Reply
from cogs import answering


class _Forget(BaseCog):
    @app_commands.command()
    @app_commands.describe(
        scope="Yours unless given. A channel's or the server's takes Manage Server"
    )
    @answering(private=True)
    async def forget(self, reply: Reply, scope: Scope = "me") -> Card:
        """Delete stored data, after asking."""
        self.responder.retention.must_allow(reply.call, scope)
        return forget_question(scope)
