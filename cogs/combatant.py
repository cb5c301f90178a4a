"""`/combatant`."""

from typing import Any

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.controls import Verb, control_id
from bot.fight.requests.combatants import Add
from bot.fight.requests.editing import Edit, Remove
from bot.notation.draft import Draft
from bot.ui.boxes import paste_box
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import AnyoneOrGroup, Program
from bot.ui.reply import Reply
from cogs import Options, answering, with_options

SHEET: Options = {
    "name": (str, "A new name"),
    "armor": (int, "Armor Rating, in a game that has it"),
    "hp": (int, "Hitpoints. With no hp and no track, damage is only totalled"),
    "weapons": (str, "Stat lines with ; between. /help has this game's"),
    "count": (int, "Add this many, as a numbered group"),
    "group": (str, "A group shares one place in the order"),
    "side": (str, "Whose side it is on, if not its owner's"),
    "player": (discord.User, "Who runs it, if not you"),
    "move": (int, "How many inches it moves (4 on a map, unless given)"),
    "mount": (str, "The name of its mount"),
    "mount_melee": (int, "The dice that its mount adds in melee"),
    "mount_move": (int, "Its mount's own Move"),
    "track": (str, "A Damage Track, such as 20; the mount's if it has one"),
    "mounted": (bool, "Get on or off the mount"),
    "ballistic": (int, "Ballistic, in a game that has it"),
    "toughness": (int, "Toughness, in a game that has it"),
    "defence": (int, "Defence, in a game that has it"),
    "ai": (bool, "It is on the AIs' side, and no player's"),
    "program": (
        Program,
        "What this AI does by itself on a map, such as rush; other text is a label",
    ),
    "hidden": (bool, "Show its numbers only to its owner and GMs"),
    "stats": (str, "Any of the game's stats, as a line such as HP 10 Move 5"),
    "notes": (str, "A line that its roster keeps, such as 12 XP, $40"),
}
_ONE_OR_GROUP = "A combatant, or a whole group"


def _sheet(player: discord.User | None, stats: str | None, **options: Any) -> dict[str, Any]:
    return {"draft": Draft.of(**options), "player": player and player.id, "stats": stats}


class _Combatants(BaseCog):
    combatant = app_commands.Group(name="combatant", description="Who is in the fight")

    @combatant.command()
    @app_commands.describe(name="Its name")
    @with_options(SHEET, "name", "mounted")
    async def add(self, interaction: Interaction, name: str, **options: Any) -> None:
        """Add a combatant, or a pack of them."""
        request = Add(**_sheet(name=name, **options))
        await self.responder.play(interaction, request, private=bool(options["hidden"]))

    @combatant.command()
    @answering()
    async def paste(self, reply: Reply) -> None:
        """Add a whole posse, one combatant to a line."""
        game = (await self.responder.referee.look(reply.call.place)).view().game
        await reply.open(paste_box(game), control_id(Verb.REPASTE, None, 0))

    @combatant.command()
    @app_commands.describe(combatant=_ONE_OR_GROUP)
    @with_options(SHEET, "count")
    async def edit(
        self, interaction: Interaction, combatant: AnyoneOrGroup, **options: Any
    ) -> None:
        """Change a sheet. The word none clears a text option."""
        request = Edit(combatant=combatant, mounted=options.pop("mounted"), **_sheet(**options))
        await self.responder.play(interaction, request, private=bool(options["hidden"]))

    @combatant.command()
    @app_commands.describe(combatant=_ONE_OR_GROUP)
    @answering()
    async def show(self, reply: Reply, combatant: AnyoneOrGroup) -> Card | None:
        """Show a sheet."""
        return await self.responder.show_sheet(reply, combatant)

    @combatant.command()
    @app_commands.describe(combatant=_ONE_OR_GROUP)
    async def remove(self, interaction: Interaction, combatant: AnyoneOrGroup) -> None:
        """Take a combatant out of the fight."""
        await self.responder.play(interaction, Remove(combatant=combatant))
