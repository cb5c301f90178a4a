"""`/roll`."""

from discord import app_commands

from bot.fight.requests.roll import RollDice
from bot.ui.host import BaseCog, Interaction


class _Roll(BaseCog):
    @app_commands.command()
    @app_commands.describe(
        dice="Such as 2d6+3, d20 adv, 4d6kh3 or 5d6 4+", hidden="Show only you, until you reveal it"
    )
    async def roll(self, interaction: Interaction, dice: str, hidden: bool = False) -> None:
        """Roll any dice."""
        await self.responder.play(interaction, RollDice(dice=dice, hidden=hidden), private=hidden)
