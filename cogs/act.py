"""`/act` and `/objective`."""

from discord import app_commands

from bot.encounter.actions.act import Act
from bot.encounter.actions.objectives import AddObjective, RemoveObjective, SetObjective
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.options import Actor, DeedName, ObjectiveName

_OBJECTIVE = {
    "name": "The objective",
    "needs": "How many actions it takes (1 unless given)",
    "below": "Each must roll a die below this; 0 for no roll",
    "progress": "How many are done",
    "side": "Whose it is, such as AIs, if not the players'",
    "at": "Its square on the map, such as F7",
}


class _Acts(BaseCog):
    objective = app_commands.Group(name="objective", description="What the sides fight for")

    @app_commands.command()
    @app_commands.describe(
        action="One of the game's actions",
        combatant="Who acts, if not the one whose turn it is",
        objective="Which objective to interact with, if several are open",
        dice="The die for the objective, rolled on the real table",
        force="Override a spent action or being down",
    )
    async def act(
        self,
        interaction: Interaction,
        action: DeedName,
        combatant: Actor | None = None,
        objective: ObjectiveName | None = None,
        dice: str | None = None,
        force: bool = False,
    ) -> None:
        """Take any action but an attack or a reload, such as working on an objective."""
        act = Act(action=action, combatant=combatant, objective=objective, dice=dice, force=force)
        await self.responder.play(interaction, act)

    @objective.command()
    @app_commands.describe(**_OBJECTIVE)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        needs: int | None = None,
        below: int | None = None,
        progress: int | None = None,
        side: str | None = None,
        at: str | None = None,
    ) -> None:
        """Add an objective."""
        action = AddObjective(
            name=name, needs=needs, below=below, progress=progress, side=side, at=at
        )
        await self.responder.play(interaction, action)

    @objective.command()
    @app_commands.describe(**_OBJECTIVE)
    async def set(
        self,
        interaction: Interaction,
        name: ObjectiveName,
        needs: int | None = None,
        below: int | None = None,
        progress: int | None = None,
        side: str | None = None,
        at: str | None = None,
    ) -> None:
        """Change an objective or its progress."""
        action = SetObjective(
            name=name, needs=needs, below=below, progress=progress, side=side, at=at
        )
        await self.responder.play(interaction, action)

    @objective.command()
    @app_commands.describe(name="The objective")
    async def remove(self, interaction: Interaction, name: ObjectiveName) -> None:
        """Remove an objective."""
        await self.responder.play(interaction, RemoveObjective(name=name))


async def setup(bot: Host) -> None:
    await bot.add_cog(_Acts(bot))
