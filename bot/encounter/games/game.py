"""The one interface that a game sits behind."""

from abc import ABC, ABCMeta, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from bot.encounter.events import Result
from bot.encounter.games import _features
from bot.encounter.games.declarations import RULES_OF_EVERY_GAME, Ability, HouseRule, Modifier
from bot.encounter.games.declarations import WeaponKind as WeaponKind
from bot.encounter.state import Combatant, HouseRules
from bot.errors import UserError
from bot.notation.declared import ATTACKS, HP, Notation, Stat, notation_for, value_in
from bot.notation.names import plural
from bot.notation.weapons import Weapon
from bot.rules.odds import Odds
from bot.rules.pool import Pool, Range

# For a game that gives `features` in place of declarations.
DAMAGE, NO_DAMAGE, RELOAD = _features.DAMAGE, _features.NO_DAMAGE, _features.RELOAD
MELEE, EQUIPMENT = _features.MELEE, _features.EQUIPMENT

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
    modifiers: tuple[str, ...] = ()  # the keys of those of the game's own that apply

    def has(self, modifier: Modifier) -> bool:
        return modifier.key in self.modifiers or bool(getattr(self, modifier.key, False))


@dataclass(frozen=True, slots=True)
class Plan:
    """An attack that is ready to roll. Rolling and odds come from the same numbers.

    `arithmetic` and `notes` are what `/odds` says of it. `made_of` is the attacker's pool alone.
    """

    pool: Pool
    roll: Callable[[Roller], Result]
    odds: Callable[[], Odds]
    arithmetic: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    made_of: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Deed:
    """One row of the table behind `/act`. On a map, the first deed with a `distance` is `/move`,
    and the second is `/move run:True`. With none, a move costs no action."""

    slot: str
    verb: str
    effect: str = ""
    distance: Callable[[int], int] | None = None
    works_objective: bool = False
    prepares_attack: bool = False  # of no use to one who has none left
    needs_objective: bool = False  # can't be done without one


@dataclass(frozen=True, slots=True, kw_only=True)
class Examples:
    """Text that works in this game, for refusals and `/help`: a weapon's line, a target's, and the
    options of `/combatant add` for one combatant and for a pack, each with `name` first."""

    weapon: str
    target: str
    sheet: str
    enemy: str

    @property
    def hero(self) -> str:
        return self.sheet.split()[0].removeprefix("name:")

    @property
    def pack(self) -> str:
        return self.enemy.split()[0].removeprefix("name:")

    @property
    def names(self) -> str:
        return f"{self.hero}, {self.pack} x4"

    @property
    def pasted(self) -> str:
        return f"{self.hero} {self.target}; {self.weapon}"


class _GameType(ABCMeta):
    """`features` may be given on a class, a mixin or an instance, so each new game is asked."""

    def __call__(cls, *args: Any, **options: Any) -> Any:
        game = super().__call__(*args, **options)
        if game.features is not game._declared_features:
            vars(game).update(_features.declarations_from(game), by_features=True)
        return game


class Game(ABC, metaclass=_GameType):
    """A game declares what it has, and says how an attack resolves. Unless it says otherwise,
    everyone rolls a die for initiative and has one action a round."""

    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    examples: ClassVar[Examples]
    combatant_stats: ClassVar[tuple[Stat, ...]] = ()  # besides Hitpoints
    weapon_stats: ClassVar[tuple[Stat, ...]] = ()  # besides Attacks
    modifiers: ClassVar[tuple[Modifier, ...]] = ()  # ten at most
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()  # besides those of every game
    abilities: ClassVar[tuple[Ability, ...]] = ()
    sides: ClassVar[int] = 12
    # Phases, in their order, replace initiative. Within one, entries act in any order.
    phases: ClassVar[tuple[str, ...]] = ()
    deeds: ClassVar[Mapping[str, Deed]] = {}
    attack_word: ClassVar[str] = "Attack"
    damage_word: ClassVar[str] = "damage"
    short_word: ClassVar[str] = "short"
    # On a map, the inches at which short, medium and, if a gun has a limit, long range end.
    gun_ranges: ClassVar[tuple[int, ...]] = (6, 12, 24)
    map_theme: ClassVar[str] = "frontier"  # or "station"
    # Where several games fit a command that opens a fight, these features choose this one.
    started_by: ClassVar[frozenset[str]] = frozenset()

    # These follow from the declarations.
    features: ClassVar[frozenset[str]]
    _declared_features: ClassVar[frozenset[str] | None] = None
    target_needs: ClassVar[str | None] = None  # the key of a stat, where `features` are given
    by_features = False

    def __init_subclass__(cls) -> None:
        for stats, holder in ((cls.combatant_stats, Combatant), (cls.weapon_stats, Weapon)):
            _features.must_not_shadow(stats, holder)
        if getattr(cls, "features", None) is cls._declared_features:
            cls.features = cls._declared_features = frozenset(_features.features_of(cls))
            required = (stat.key for stat in cls.combatant_stats if stat.required)
            cls.target_needs = cls.target_needs or next(required, None)

    @cached_property
    def notation(self) -> Notation:
        return notation_for((HP, *self.combatant_stats), (ATTACKS, *self.weapon_stats))

    @cached_property
    def attack_modifiers(self) -> tuple[Modifier, ...]:
        """Its `modifiers`. A game that gives `features` may use that name for something else."""
        return self.modifiers

    @abstractmethod
    def plan(self, situation: Situation) -> Plan:
        """How an attack resolves."""

    def stats(self, combatant: Combatant) -> list[str]:
        """Its stats as they stand now, besides health and weapons."""
        known = (
            s for s in self.combatant_stats if s.default or value_in(combatant, s.key) is not None
        )
        return [stat.write(stat.of(combatant)) for stat in known]

    def lacks(self, target: object) -> str | None:
        """The key of a stat that this sheet can't be attacked without, and doesn't have."""
        return next((key for key in self.required if value_in(target, key) is None), None)

    @property
    def required(self) -> list[str]:
        keys = (self.target_needs, *(stat.key for stat in self.combatant_stats if stat.required))
        return [key for key in keys if key]

    @property
    def all_rules(self) -> tuple[HouseRule, ...]:
        return *self.house_rules, *RULES_OF_EVERY_GAME

    def changed_rules(self, rules: HouseRules) -> list[HouseRule]:
        return [rule for rule in self.all_rules if rule.is_on(rules) != rule.default]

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
    return f"{number:+d}".replace("-", "−")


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
