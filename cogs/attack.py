"""`/attack`, `/odds`, `/reload` and `/disengage`."""

from functools import partial
from typing import Any, Literal

from discord import app_commands

from bot.fight.requests.attack import Attack
from bot.fight.requests.disengage import Disengage
from bot.fight.requests.reload import Reload
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import Actor, EmptyGun, GameName, Modifiers, Several, Target, WeaponName
from cogs import Options, given, with_options

_TARGET = "A combatant, its stats, or a name and then stats"
_FORCE = "Override a spent action, an empty gun or being down"
_ATTACK: Options = {
    "attacker": (Actor, "Who attacks, if not the one whose turn it is"),
    "weapon": (WeaponName, "One of theirs, their mount, or a stat line"),
    "range": (Literal["short", "close", "medium", "long"], "How far away the target is"),
    "cover": (bool, "The target is in cover"),
    "charge": (bool, "The first attack after a charge"),
    "snap": (bool, "A free Snap Attack"),
    "aim": (bool, "Spend an action on aiming first"),
    "bonus": (int, "Dice to add or, if negative, to take away"),
    "dice": (str, "Dice rolled on the real table, such as 5 6 1 3"),
    "defence_dice": (str, "The target's dice, rolled on the real table"),
    "modifiers": (Modifiers, "Any of the game's modifiers, with commas between"),
    "force": (bool, _FORCE),
    "game": (GameName, "Roll alone by this game, outside any fight"),
    "share": (bool, "Show the channel, not only you"),
}
_RELOAD: Options = {
    "combatant": (Actor, "Who reloads, if that isn't obvious"),
    "weapon": (EmptyGun, "Which gun, if several are empty"),
    "force": (bool, _FORCE),
}
_DISENGAGE: Options = {
    "combatant": (Actor, "Who leaves melee, if that isn't obvious"),
    "others": (Several, "Enemies in contact who have not fought it yet, with commas between"),
}


def _attack(target: str, options: dict[str, Any]) -> Attack:
    close = {"range": "short"} if options["range"] == "close" else {}
    return Attack(target=target, **given(options | close))


class _Attacks(BaseCog):
    @app_commands.command()
    @app_commands.describe(target=_TARGET)
    @with_options(_ATTACK, "share")
    async def attack(self, interaction: Interaction, target: Target, **options: Any) -> None:
        """Roll an attack and apply it."""
        await self.responder.play(interaction, _attack(target, options))

    @app_commands.command()
    @app_commands.describe(target=_TARGET)
    @with_options(_ATTACK, "dice", "defence_dice", "force")
    async def odds(self, interaction: Interaction, target: Target, **options: Any) -> None:
        """The exact chances of an attack. Changes nothing."""
        share = bool(options.pop("share"))
        work = partial(self.responder.show_odds, attack=_attack(target, options), share=share)
        await self.responder.answer(interaction, work, private=not share)

    @app_commands.command()
    @with_options(_RELOAD)
    async def reload(self, interaction: Interaction, **options: Any) -> None:
        """Spend an action on reloading one gun."""
        await self.responder.play(interaction, Reload(**given(options)))

    @app_commands.command()
    @app_commands.rename(others="from")
    @with_options(_DISENGAGE)
    async def disengage(self, interaction: Interaction, **options: Any) -> None:
        """Leave melee, and roll every Snap Attack that is due."""
        await self.responder.play(interaction, Disengage(**options))
