"""`/undo` and `/redo`."""

from discord import app_commands

from bot.ui.host import BaseCog
from bot.ui.reply import Reply
from cogs import answering


class _History(BaseCog):
    @app_commands.command()
    @answering()
    async def undo(self, reply: Reply) -> None:
        """Take back this channel's latest change, whole."""
        result = await self.responder.referee.rewind(reply.call, redo=False)
        await self.responder.announce(reply, result)

    @app_commands.command()
    @answering()
    async def redo(self, reply: Reply) -> None:
        """Put back the change that was just undone."""
        result = await self.responder.referee.rewind(reply.call, redo=True)
        await self.responder.announce(reply, result)
