"""`/act` and `/objective`."""

from typing import Any

from discord import app_commands

from bot.fight.requests.act import Act
from bot.fight.requests.objectives import AddObjective, RemoveObjective, SetObjective
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import ActionName, Actor, ObjectiveName
from cogs import Options, given, with_options

_ACT: Options = {
    "combatant": (Actor, "Who acts, if not the one whose turn it is"),
    "objective": (ObjectiveName, "Which objective to interact with, if several are open"),
    "dice": (str, "The die for the objective, rolled on the real table"),
    "force": (bool, "Override a spent action or being down"),
}
_OBJECTIVE: Options = {
    "needs": (int, "How many actions it takes (1 unless given)"),
    "below": (int, "Each must roll a die below this; 0 for no roll"),
    "progress": (int, "How many are done"),
    "side": (str, "Whose it is, such as AIs, if not the players'"),
    "at": (str, "Its square on the map, such as F7"),
}


class _Acts(BaseCog):
    objective = app_commands.Group(name="objective", description="What the sides fight for")

    @app_commands.command()
    @app_commands.describe(action="One of the game's actions")
    @with_options(_ACT)
    async def act(self, interaction: Interaction, action: ActionName, **options: Any) -> None:
        """Take any action but an attack or a reload, such as working on an objective."""
        await self.responder.play(interaction, Act(action=action, **given(options)))

    @objective.command()
    @app_commands.describe(name="The objective")
    @with_options(_OBJECTIVE)
    async def add(self, interaction: Interaction, name: str, **options: Any) -> None:
        """Add an objective."""
        await self.responder.play(interaction, AddObjective(name=name, **options))

    @objective.command()
    @app_commands.describe(name="The objective")
    @with_options(_OBJECTIVE)
    async def set(self, interaction: Interaction, name: ObjectiveName, **options: Any) -> None:
        """Change an objective or its progress."""
        await self.responder.play(interaction, SetObjective(name=name, **options))

    @objective.command()
    @app_commands.describe(name="The objective")
    async def remove(self, interaction: Interaction, name: ObjectiveName) -> None:
        """Remove an objective."""
        await self.responder.play(interaction, RemoveObjective(name=name))
