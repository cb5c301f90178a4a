"""What a game may declare besides its stats: attack modifiers, house rules and abilities."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from bot.encounter.state import HouseRules
from bot.notation.declared import value_in

WeaponKind = Literal["gun", "melee"]


@dataclass(frozen=True, slots=True)
class Modifier:
    """Something about an attack that a player ticks in its menu or types in `modifiers`.

    With a `weapon` kind, the menu offers it for only that kind.
    """

    key: str
    label: str
    weapon: WeaponKind | None = None


# These have slash options and fields of `Situation` of their own.
RANGE = Modifier("range", "Range", "gun")
COVER = Modifier("cover", "Target in cover", "gun")
CHARGE = Modifier("charge", "Charge", "melee")
AIM = Modifier("aim", "Aim first", "gun")  # does the game's deed `aim` before the attack
STANDARD_MODIFIERS = (RANGE, COVER, CHARGE, AIM)


@dataclass(frozen=True, slots=True)
class HouseRule:
    key: str
    meaning: str  # what holds while it is on
    default: bool = False

    def is_on(self, rules: HouseRules) -> bool:
        value = value_in(rules, self.key)
        return self.default if value is None else bool(value)


# These have slash options and fields of `HouseRules` of their own.
CHARGE_DAMAGE = HouseRule("charge_damage", "A charge adds 1 damage as well as a die", True)
DAMAGE_ON_MISS = HouseRule("damage_on_miss", "Base Damage lands even with no hits")
REROLL_INITIATIVE = HouseRule("reroll_initiative", "A new order every round")
STANDARD_RULES = (CHARGE_DAMAGE, DAMAGE_ON_MISS, REROLL_INITIATIVE)
PICTURES = HouseRule("pictures", "Cards have a picture of the dice or the map", True)
PINGS = HouseRule("pings", "A card pings whoever play falls to, if they are away", True)
RULES_OF_EVERY_GAME = (
    HouseRule("minimum_die", "A pool never drops below one die", True),
    HouseRule("count_actions", "Actions are limited each round", True),
    HouseRule("open_table", "Anyone may run any combatant"),
    PICTURES,
    PINGS,
)


class Ability(StrEnum):
    """A part of the bot that a game uses. The value is how a refusal names it."""

    MOUNTS = "mount"  # and Damage Tracks
    AIS = "ai"  # and their programs
    MELEE = "A melee weapon"
    SNAP_ATTACKS = "/disengage"
    DEFENCE_DICE = "defence_dice"  # the target rolls too
    OBJECTIVES = "/objective"
    SURPRISE = "Surprise"
    # A game has the rest without saying so: with a Reload value, with deeds, and with no phases.
    RELOADING = "/reload"
    DEEDS = "/act"
    SET_INITIATIVE = "/initiative set"
    TABLE_INITIATIVE = "/initiative roll dice"


# The further slash options that come with an ability.
OPTIONS_OF = {
    Ability.MOUNTS: ("mounted", "track", "part"),
    Ability.AIS: ("program",),
    Ability.SNAP_ATTACKS: ("snap",),
}
