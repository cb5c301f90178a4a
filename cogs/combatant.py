"""`/combatant`."""

from dataclasses import fields

import discord
from discord import app_commands

from bot.cards.controls import Verb, control_id
from bot.encounter.actions.combatants import Add
from bot.encounter.actions.editing import Edit, Remove
from bot.notation.draft import Draft
from bot.ui.boxes import paste_box
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.looks import show_sheet
from bot.ui.options import AnyoneOrGroup, Program
from bot.ui.reply import Reply

_SHEET = {
    "stats": "Any game's stat line, such as AR 6 HP 10",
    "armor": "Dinosaur Cowboys: Armor Rating",
    "hp": "Hitpoints. With no hp and no track, damage is only totalled",
    "weapons": "Stat lines with ; between, such as Revolver 3A 2D 2x1; Knife 1A 1D melee",
    "group": "A group shares one place in the order",
    "side": "Whose side it is on, if not its owner's",
    "player": "Who runs it, if not you",
    "move": "How many inches it moves (4 on a map, unless given)",
    "mount": "Dinosaur Cowboys: the name of its mount",
    "mount_melee": "Dinosaur Cowboys: the mount's Melee Attacks",
    "mount_move": "Dinosaur Cowboys: the mount's own Move",
    "track": "Dinosaur Cowboys: a Damage Track such as 20 durable; the mount's if it has one",
    "ballistic": "First Law: dice below this hit (4 unless given)",
    "toughness": "First Law: dice below this save (3 unless given)",
    "defence": "First Law: its armour's dice (1 unless given)",
    "ai": "It is no player's: First Law's AI phase, or Dinosaur Cowboys' wild side",
    "program": "What this AI does by itself on a map, such as rush; other text is a label",
    "hidden": "Show its numbers only to its owner and GMs",
}
_ONE_OR_GROUP = "A combatant, or a whole group"


def _draft(interaction: Interaction) -> Draft:
    """A draft's fields are the options, under the same names."""
    options = dict(iter(interaction.namespace))
    return Draft(**{f.name: options[f.name] for f in fields(Draft) if f.name in options})


class _Combatants(BaseCog):
    combatant = app_commands.Group(name="combatant", description="Who is in the fight")

    @combatant.command()
    @app_commands.describe(**_SHEET, name="Its name", count="Add this many, as a numbered group")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        armor: int | None = None,
        hp: int | None = None,
        weapons: str | None = None,
        count: int | None = None,
        group: str | None = None,
        side: str | None = None,
        player: discord.User | None = None,
        move: int | None = None,
        mount: str | None = None,
        mount_melee: int | None = None,
        mount_move: int | None = None,
        track: str | None = None,
        ballistic: int | None = None,
        toughness: int | None = None,
        defence: int | None = None,
        ai: bool | None = None,
        program: Program | None = None,
        hidden: bool | None = None,
        stats: str | None = None,
    ) -> None:
        """Add a combatant, or a pack of them."""
        action = Add(draft=_draft(interaction), player=player.id if player else None, stats=stats)
        await self.responder.play(interaction, action, private=bool(hidden))

    @combatant.command()
    async def paste(self, interaction: Interaction) -> None:
        """Add a whole posse, one combatant to a line."""

        async def work(reply: Reply) -> None:
            game = (await self.responder.referee.look(reply.call.place)).view().game
            await reply.open(paste_box(game), control_id(Verb.REPASTE, None, 0))

        await self.responder.answer(interaction, work)

    @combatant.command()
    @app_commands.describe(
        **_SHEET,
        combatant=_ONE_OR_GROUP,
        name="A new name",
        mounted="Dinosaur Cowboys: get on or off the mount",
    )
    async def edit(
        self,
        interaction: Interaction,
        combatant: AnyoneOrGroup,
        name: str | None = None,
        armor: int | None = None,
        hp: int | None = None,
        weapons: str | None = None,
        group: str | None = None,
        side: str | None = None,
        player: discord.User | None = None,
        move: int | None = None,
        mount: str | None = None,
        mount_melee: int | None = None,
        mount_move: int | None = None,
        track: str | None = None,
        mounted: bool | None = None,
        ballistic: int | None = None,
        toughness: int | None = None,
        defence: int | None = None,
        ai: bool | None = None,
        program: Program | None = None,
        hidden: bool | None = None,
        stats: str | None = None,
    ) -> None:
        """Change a sheet. The word none clears a text option."""
        owner = player.id if player else None
        action = Edit(
            combatant=combatant,
            draft=_draft(interaction),
            player=owner,
            mounted=mounted,
            stats=stats,
        )
        await self.responder.play(interaction, action, private=bool(hidden))

    @combatant.command()
    @app_commands.describe(combatant=_ONE_OR_GROUP)
    async def show(self, interaction: Interaction, combatant: AnyoneOrGroup) -> None:
        """Show a sheet."""
        await self.responder.answer(
            interaction, lambda reply: show_sheet(self.responder, reply, combatant)
        )

    @combatant.command()
    @app_commands.describe(combatant=_ONE_OR_GROUP)
    async def remove(self, interaction: Interaction, combatant: AnyoneOrGroup) -> None:
        """Take a combatant out of the fight."""
        await self.responder.play(interaction, Remove(combatant=combatant))


async def setup(bot: Host) -> None:
    await bot.add_cog(_Combatants(bot))
