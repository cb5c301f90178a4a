"""`/map` and `/move`."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot import limits
from bot.cards.card import Card
from bot.cards.controls import Verb, control_id
from bot.cards.menus.moving import export_card, map_card
from bot.fight.requests.maps import NewMap, PasteMap, PlaceCombatant, RemoveMap, SetTerrain
from bot.fight.requests.move import Move
from bot.play.uploads import map_in
from bot.ui.boxes import map_box
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import Actor, AnyoneOrGroup, Destination, MapName, Terrain
from bot.ui.reply import Reply
from cogs import Options, answering, given, with_options

_MOVE: Options = {
    "combatant": (Actor, "Who moves, if not the one whose turn it is"),
    "run": (bool, "Run, in a game that has running"),
    "force": (bool, "Override a spent move, the distance or being down"),
}
_NEW: Options = {
    "name": (MapName, "A ready-made map, random (unless given) or blank"),
    "size": (str, "Columns and rows, such as 24x18 (16x12 unless given)"),
    "seed": (int, "The same seed and size give the same random map"),
}


class _Maps(BaseCog):
    map = app_commands.Group(name="map", description="The map of this channel's fight")

    @app_commands.command()
    @app_commands.describe(to="A square such as F7, or a combatant or an objective to get next to")
    @with_options(_MOVE)
    async def move(self, interaction: Interaction, to: Destination, **options: Any) -> None:
        """Move on the map."""
        await self.responder.play(interaction, Move(to=to, **given(options)))

    @map.command()
    @with_options(_NEW)
    async def new(self, interaction: Interaction, **options: Any) -> None:
        """Lay out a map, and put everyone on it."""
        await self.responder.play(interaction, NewMap(**options))

    @map.command()
    @app_commands.describe(
        squares="Such as C3-E5, G7", kind="open, rough, cover, wall, gap or a zone"
    )
    async def terrain(self, interaction: Interaction, squares: str, kind: Terrain) -> None:
        """Change the terrain of some squares."""
        await self.responder.play(interaction, SetTerrain(squares=squares, terrain=kind))

    @map.command()
    @app_commands.describe(combatant="A combatant, or a whole group", at="A square, such as F7")
    async def place(self, interaction: Interaction, combatant: AnyoneOrGroup, at: str) -> None:
        """Put a combatant anywhere, without moving there."""
        await self.responder.play(interaction, PlaceCombatant(combatant=combatant, at=at))

    @map.command()
    @app_commands.describe(combatant="Where it can go, what it sees, and how far each enemy is")
    async def show(self, interaction: Interaction, combatant: Actor | None = None) -> None:
        """Show the whole map."""

        async def work(reply: Reply) -> Card:
            result = await self.responder.referee.look(reply.call.place)
            view = result.view(reply.call.caller.id if combatant else None)
            return await asyncio.to_thread(map_card, view, combatant, pictures=reply.can_attach)

        await self.responder.answer(interaction, work, private=bool(combatant))

    @map.command()
    @app_commands.describe(file="A text file; leave it out for a box to paste in")
    @answering()
    async def paste(self, reply: Reply, file: discord.Attachment | None = None) -> None:
        """Lay out a map of your own, from text."""
        if file is None:
            await reply.open(map_box(), control_id(Verb.MAP_BOX, None))
            return
        limits.check_bytes("A map's file", file.size, limits.MAP_BYTES, "/map export")
        text = await self.responder.uploads.read(reply.call, map_in, await reply.download(file))
        await self.responder.act(reply, PasteMap(text=text, from_file=True))

    @map.command()
    @answering()
    async def export(self, reply: Reply) -> Card:
        """Get the map as text."""
        view = (await self.responder.referee.look(reply.call.place)).view()
        return export_card(view, attach=reply.can_attach)

    @map.command()
    async def remove(self, interaction: Interaction) -> None:
        """Take the map away, and go on without one."""
        await self.responder.play(interaction, RemoveMap())
