"""`/initiative`."""

from discord import app_commands

from bot.fight.programs.auto import RunPrograms
from bot.fight.requests.initiative import NextTurn, RollInitiative, SetInitiative
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import AnyoneOrGroup
from bot.ui.reply import Reply
from cogs import answering


class _Initiative(BaseCog):
    initiative = app_commands.Group(name="initiative", description="The order of play")

    @initiative.command()
    @app_commands.describe(
        names="Bare combatants to add first, such as Ada, Sam, Guards x4",
        dice="Dice rolled on the real table, in the order of joining",
    )
    async def roll(
        self, interaction: Interaction, names: str | None = None, dice: str | None = None
    ) -> None:
        """Roll for everyone and start round 1, or slot in newcomers."""
        await self.responder.play(interaction, RollInitiative(names=names, dice=dice))

    @initiative.command()
    async def next(self, interaction: Interaction) -> None:
        """End this turn."""
        await self.responder.play(interaction, NextTurn())

    @initiative.command()
    async def auto(self, interaction: Interaction) -> None:
        """End your turn, and let the AIs play theirs by their programs."""
        await self.responder.play(interaction, RunPrograms())

    @initiative.command()
    @app_commands.describe(page="A page of a big fight, if not the current turn's")
    @answering()
    async def show(self, reply: Reply, page: int | None = None) -> None:
        """Post the tracker."""
        await self.responder.post_tracker(reply, page)

    @initiative.command()
    @app_commands.describe(combatant="A combatant, a group or a side", value="Its new initiative")
    async def set(self, interaction: Interaction, combatant: AnyoneOrGroup, value: int) -> None:
        """Fix a place in the order."""
        await self.responder.play(interaction, SetInitiative(combatant=combatant, value=value))
