"""`/damage` and `/heal`."""

from discord import app_commands

from bot.fight.requests.health import Adjust, Part
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import Several

_OPTIONS = {
    "target": "A combatant or a group, or several with commas between",
    "amount": "A number, or dice such as 1d6+1, rolled once for all",
    "part": "The rider's Hitpoints or the mount's track",
}


class _Health(BaseCog):
    @app_commands.command()
    @app_commands.describe(**_OPTIONS)
    async def damage(
        self, interaction: Interaction, target: Several, amount: str, part: Part | None = None
    ) -> None:
        """Deal damage from a fall, a trap or anything else."""
        await self.responder.play(
            interaction, Adjust(target=target, amount=amount, part=part, heal=False)
        )

    @app_commands.command()
    @app_commands.describe(**_OPTIONS)
    async def heal(
        self, interaction: Interaction, target: Several, amount: str, part: Part | None = None
    ) -> None:
        """Heal Hitpoints, or clear boxes of a track."""
        await self.responder.play(
            interaction, Adjust(target=target, amount=amount, part=part, heal=True)
        )
