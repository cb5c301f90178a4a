"""The one interface that a game sits behind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from bot.encounter.events import Result
from bot.encounter.state import Combatant, HouseRules
from bot.errors import UserError
from bot.notation.names import plural
from bot.notation.weapons import Weapon
from bot.rules.odds import Odds
from bot.rules.pool import Pool, Range

WeaponKind = Literal["gun", "melee"]

# What a weapon's stat line can ask of a game. Other features are named as options and commands.
DAMAGE = "A weapon's Damage"
NO_DAMAGE = "A weapon with no Damage"
RELOAD = "A Reload value"
MELEE = "A melee weapon"
EQUIPMENT = "An equipment modifier"

# Given the option that would hold table dice (`dice` or `defence_dice`), a count and the sides:
# the faces, and whether they came from the table.
Roller = Callable[[str, int, int], tuple[tuple[int, ...], bool]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    rules: HouseRules
    range: Range | None = None
    cover: bool = False
    charge: bool = False
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """An attack that is ready to roll. Rolling and odds come from the same numbers.

    `arithmetic` and `notes` are what `/odds` says of it.
    """

    pool: Pool
    roll: Callable[[Roller], Result]
    odds: Callable[[], Odds]
    arithmetic: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Deed:
    """One row of the table behind `/act`."""

    slot: str
    verb: str
    effect: str = ""
    distance: Callable[[int], int] | None = None
    works_objective: bool = False
    prepares_attack: bool = False  # of no use to one who has none left


@dataclass(frozen=True, slots=True, kw_only=True)
class Examples:
    """Text that works in this game, for refusals and `/help`."""

    weapon: str
    target: str
    sheet: str
    enemy: str


class Game(ABC):
    """A game must say how an attack resolves. Unless it says otherwise, everyone rolls a d12 for
    initiative and has one action a round."""

    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    examples: ClassVar[Examples]
    # The options, commands and weapon stats that it takes. Those that no game lists are common.
    features: ClassVar[frozenset[str]]
    # The option of `/combatant add` that a target can't be attacked without.
    target_needs: ClassVar[str | None] = None
    sides: ClassVar[int] = 12
    # Phases, in their order, replace initiative. Within one, entries act in any order.
    phases: ClassVar[tuple[str, ...]] = ()
    deeds: ClassVar[Mapping[str, Deed]] = {}
    attack_word: ClassVar[str] = "Attack"
    damage_word: ClassVar[str] = "damage"
    short_word: ClassVar[str] = "short"

    @abstractmethod
    def plan(self, situation: Situation) -> Plan:
        """How an attack resolves."""

    @abstractmethod
    def stats(self, combatant: Combatant) -> list[str]:
        """Its stats as they stand now, besides health and weapons."""

    def weapon(self, line: Weapon, kind: WeaponKind | None) -> Weapon:
        """A stat line as a sheet's weapon. `kind` is what the attack's options suggest."""
        return replace(line, kind=line.kind or "gun")

    def phase(self, combatant: Combatant) -> str:
        return ""

    def side(self, combatant: Combatant) -> str | None:
        """The side of one whose sheet names none; None makes it its owner's."""
        return None

    def objection(self, combatant: Combatant, deed: str) -> str | None:
        """Why it can't do this (`attack`, `reload` or one of `deeds`) again this round."""
        return f"{combatant.name} has already acted this round." if combatant.spent else None

    def ready(self, combatant: Combatant, deed: str) -> bool:
        """Whether it is a likely one to do this next."""
        return self.objection(combatant, deed) is None

    def after(self, combatant: Combatant, deed: str, round_: int) -> Combatant:
        """What doing this leaves in its flags. Round 0 is before initiative."""
        return combatant

    def has_acted(self, combatant: Combatant) -> bool:
        """Whether play may move on from it unasked."""
        return bool(combatant.spent)

    def is_done(self, combatant: Combatant) -> bool:
        """Whether it gets no more deeds this round unless it is named, whatever it has left."""
        return False

    def turn_ended(self, combatant: Combatant) -> Combatant:
        return combatant

    def phase_began(self, combatant: Combatant, round_: int) -> Combatant:
        return combatant

    def status(self, combatant: Combatant, round_: int) -> list[str]:
        """What the tracker says about its actions."""
        return ["✓ acted"] if combatant.spent else []


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def made_of(pool: Pool, base: str, sides: int) -> str:
    """`3 Attacks +1 short = 4d12`."""
    terms = " ".join([base, *(f"{signed(dice)} {why}" for why, dice in pool.modifiers)])
    if pool.dice == pool.total:
        return f"{terms} = {pool.dice}d{sides}"
    bound = "at least" if pool.dice > pool.total else "capped at"
    return f"{terms} = {str(pool.total).replace('-', '−')}, {bound} {pool.dice}d{sides}"


def house_rule(name: str, on: bool) -> str:
    return f"House rule: {name} {'on' if on else 'off'}"


class EmptyPool(UserError):
    def __init__(self) -> None:
        rule = house_rule("minimum_die", False)
        super().__init__(
            f"That leaves no dice to roll, and costs no action. {rule}.",
            "/encounter rules minimum_die:True",
        )


counted = plural  # its earlier name
