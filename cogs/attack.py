"""`/attack`, `/odds`, `/reload` and `/disengage`."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.encounter.actions.attack import Attack
from bot.encounter.actions.disengage import Disengage
from bot.encounter.actions.reload import Reload
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.looks import show_odds
from bot.ui.options import Actor, EmptyGun, Modifiers, Several, Target, WeaponName

_Range = Literal["short", "close", "medium", "long"]

_lining_up = {
    "target": "A combatant, a stat line such as AR 6, or a name and then stats",
    "attacker": "Who attacks, if not the one whose turn it is",
    "weapon": "One of theirs, their mount, or a stat line such as 3A 2D 2x1",
    "range": "Short or close adds a die; long takes one",
    "cover": "The target is in cover",
    "charge": "Dinosaur Cowboys: the first attack after a charge",
    "snap": "Dinosaur Cowboys: a free Snap Attack",
    "aim": "First Law: spend the Utility Action on AIM first",
    "bonus": "Dice to add or, if negative, to take away",
    "modifiers": "Any of the game's modifiers, with commas between, such as long, cover",
}
_FORCE = "Override a spent action, an empty gun or being down"


def _attack(interaction: Interaction) -> Attack:
    """An attack's fields are the options, under the same names."""
    options = dict(iter(interaction.namespace))
    options.pop("share", None)
    if options.get("range") == "close":
        options["range"] = "short"
    return Attack(**options)


class _Attacks(BaseCog):
    @app_commands.command()
    @app_commands.describe(
        **_lining_up,
        dice="Dice rolled on the real table, such as 8 6 12 3",
        defence_dice="First Law: the target's dice, rolled on the real table",
        force=_FORCE,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Target,
        attacker: Actor | None = None,
        weapon: WeaponName | None = None,
        range: _Range | None = None,
        cover: bool | None = None,
        charge: bool | None = None,
        snap: bool | None = None,
        aim: bool | None = None,
        bonus: int | None = None,
        dice: str | None = None,
        defence_dice: str | None = None,
        modifiers: Modifiers | None = None,
        force: bool = False,
    ) -> None:
        """Roll an attack and apply it."""
        await self.responder.play(interaction, _attack(interaction))

    @app_commands.command()
    @app_commands.describe(**_lining_up, share="Show the channel, not only you")
    async def odds(
        self,
        interaction: Interaction,
        target: Target,
        attacker: Actor | None = None,
        weapon: WeaponName | None = None,
        range: _Range | None = None,
        cover: bool | None = None,
        charge: bool | None = None,
        snap: bool | None = None,
        aim: bool | None = None,
        bonus: int | None = None,
        modifiers: Modifiers | None = None,
        share: bool = False,
    ) -> None:
        """The exact chances of an attack. Changes nothing."""
        work = partial(show_odds, self.responder, attack=_attack(interaction), share=share)
        await self.responder.answer(interaction, work, private=not share)

    @app_commands.command()
    @app_commands.describe(
        combatant="Who reloads, if that isn't obvious",
        weapon="Which gun, if several are empty",
        force=_FORCE,
    )
    async def reload(
        self,
        interaction: Interaction,
        combatant: Actor | None = None,
        weapon: EmptyGun | None = None,
        force: bool = False,
    ) -> None:
        """Spend an Action Phase reloading one gun."""
        await self.responder.play(
            interaction, Reload(combatant=combatant, weapon=weapon, force=force)
        )

    @app_commands.command()
    @app_commands.rename(others="from")
    @app_commands.describe(
        combatant="Who leaves melee, if that isn't obvious",
        others="Enemies in contact who have not fought it yet, with commas between",
    )
    async def disengage(
        self,
        interaction: Interaction,
        combatant: Actor | None = None,
        others: Several | None = None,
    ) -> None:
        """Leave melee, and roll every Snap Attack that is due."""
        await self.responder.play(interaction, Disengage(combatant=combatant, others=others))


async def setup(bot: Host) -> None:
    await bot.add_cog(_Attacks(bot))
