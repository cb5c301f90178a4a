"""`/undo` and `/redo`."""

from discord import app_commands

from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.reply import Reply


class _History(BaseCog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back this channel's latest change, whole."""
        await self._rewind(interaction, redo=False)

    @app_commands.command()
    async def redo(self, interaction: Interaction) -> None:
        """Put back the change that was just undone."""
        await self._rewind(interaction, redo=True)

    async def _rewind(self, interaction: Interaction, *, redo: bool) -> None:
        async def work(reply: Reply) -> None:
            await self.responder.announce(
                reply, await self.responder.referee.rewind(reply.call, redo=redo)
            )

        await self.responder.answer(interaction, work)


async def setup(bot: Host) -> None:
    await bot.add_cog(_History(bot))
