"""`/forget`."""

from discord import app_commands

from bot.cards.card import Card
from bot.cards.notices import forget_question
from bot.play.retention import Scope
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.reply import Reply


class _Forget(BaseCog):
    @app_commands.command()
    @app_commands.describe(
        scope="Yours unless given. A channel's or the server's takes Manage Server"
    )
    async def forget(self, interaction: Interaction, scope: Scope = "me") -> None:
        """Delete stored data, after asking."""

        async def work(reply: Reply) -> Card:
            self.responder.retention.must_allow(reply.call, scope)
            return forget_question(scope)

        await self.responder.answer(interaction, work, private=True)


async def setup(bot: Host) -> None:
    await bot.add_cog(_Forget(bot))
