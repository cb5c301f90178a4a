"""`/help`."""

from discord import app_commands

from bot.cards.card import Card
from bot.cards.help import Topic, help_card
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.reply import Reply


class _Help(BaseCog):
    @app_commands.command()
    @app_commands.describe(topic="What to know more about")
    async def help(self, interaction: Interaction, topic: Topic = "start") -> None:
        """Examples to copy, for the game in play."""

        async def work(reply: Reply) -> Card:
            game = (await self.responder.referee.look(reply.call.place)).view().game
            bot = interaction.client
            return help_card(game, topic, bot.command_ids, bot.privacy_url)

        await self.responder.answer(interaction, work, private=True)


async def setup(bot: Host) -> None:
    await bot.add_cog(_Help(bot))
