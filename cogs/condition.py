"""`/condition`."""

from discord import app_commands

from bot.fight.requests.conditions import AddCondition, RemoveCondition
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import AnyoneOrGroup, ConditionName

_OPTIONS = {"combatant": "A combatant, or a whole group", "name": "One of the game's, or any label"}


class _Conditions(BaseCog):
    condition = app_commands.Group(name="condition", description="Labels such as Stunned")

    @condition.command()
    @app_commands.describe(
        **_OPTIONS,
        rounds="It ends after this many of its bearer's turns",
        lasting="It goes on to later fights and into the roster, as a broken leg does",
    )
    async def add(
        self,
        interaction: Interaction,
        combatant: AnyoneOrGroup,
        name: ConditionName,
        rounds: int | None = None,
        lasting: bool | None = None,
    ) -> None:
        """Put a condition on a combatant."""
        await self.responder.play(
            interaction,
            AddCondition(combatant=combatant, name=name, rounds=rounds, lasting=lasting),
        )

    @condition.command()
    @app_commands.describe(**_OPTIONS)
    async def remove(
        self, interaction: Interaction, combatant: AnyoneOrGroup, name: ConditionName
    ) -> None:
        """Take a condition off."""
        await self.responder.play(interaction, RemoveCondition(combatant=combatant, name=name))
