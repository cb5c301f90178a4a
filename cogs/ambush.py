"""`/ambush`."""

from typing import Any

from discord import app_commands

from bot.cards.card import Card
from bot.cards.replies.reserves import reserves_card
from bot.fight.requests.reserves import AddReserve, EditReserve, RemoveReserve, Secret, Spring
from bot.notation.draft import Draft
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import Program, Waiting
from bot.ui.reply import Reply
from cogs import Options, answering, with_options
from cogs.combatant import SHEET


def _as_on_any_sheet(*options: str) -> Options:
    return {option: SHEET[option] for option in options}


_OPTIONS: Options = {
    "at": (str, "Its square, or one for each of a pack"),
    "arrives": (int, "The round in which it comes"),
    "ambush": (bool, "It hides until it is seen or acts (the default, with no round)"),
    **_as_on_any_sheet("stats", "armor"),
    "hp": (int, "Hitpoints"),
    "weapons": SHEET["weapons"],
    "count": (int, "Add this many"),
    "side": (str, "Whose side it is on, if not the other enemies'"),
    **_as_on_any_sheet("move", "mount", "mount_melee", "mount_move", "track"),
    **_as_on_any_sheet("ballistic", "toughness", "defence", "ai"),
    "program": (Program, "What this AI does by itself once it is on, such as rush"),
    "hidden": (bool, "Keep its numbers hidden after it comes on"),
    "name": SHEET["name"],
}
_WHO = "One that is waiting, or all of a name"


def _sheet(options: dict[str, Any]) -> dict[str, Any]:
    own = {key: options.pop(key) for key in ("at", "arrives", "ambush", "stats")}
    return own | {"draft": Draft.of(**options)}


class _Ambushes(BaseCog):
    ambush = app_commands.Group(name="ambush", description="Combatants that nobody knows of yet")

    @ambush.command()
    @app_commands.describe(name="Its name")
    @with_options(_OPTIONS, "name")
    @answering(private=True)
    async def add(self, reply: Reply, name: str, **options: Any) -> Card:
        """In secret, add one that lies in ambush, or arrives in a later round."""
        return await self._in_secret(reply, AddReserve(**_sheet(options | {"name": name})))

    @ambush.command()
    @app_commands.describe(combatant=_WHO)
    @with_options(_OPTIONS, "count")
    @answering(private=True)
    async def edit(self, reply: Reply, combatant: Waiting, **options: Any) -> Card:
        """In secret, move one that is waiting, or change its round or its sheet."""
        return await self._in_secret(reply, EditReserve(combatant=combatant, **_sheet(options)))

    @ambush.command()
    @app_commands.describe(combatant=_WHO)
    @answering(private=True)
    async def remove(self, reply: Reply, combatant: Waiting) -> Card:
        """In secret, take away one that is waiting."""
        return await self._in_secret(reply, RemoveReserve(combatant=combatant))

    @ambush.command()
    @app_commands.describe(combatant=_WHO)
    async def spring(self, interaction: Interaction, combatant: Waiting) -> None:
        """Bring one on now, for all to see."""
        await self.responder.play(interaction, Spring(combatant=combatant))

    @ambush.command()
    @answering(private=True)
    async def list(self, reply: Reply) -> Card:
        """See, in private, who is waiting and where."""
        result = await self.responder.referee.look(reply.call.place)
        return reserves_card(result.view(reply.call.caller.id))

    async def _in_secret(self, reply: Reply, request: Secret) -> Card:
        result = await self.responder.referee.play(reply.call, request)
        reply.saved = True
        return reserves_card(result.view(reply.call.caller.id))
