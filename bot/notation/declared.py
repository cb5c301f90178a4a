"""A stat as a game declares it, and the standard ones that any game may list."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, TypeVar

from bot import limits

_T = TypeVar("_T")

# The values that a sheet, a draft, a weapon or the house rules have no field for.
Extra = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Stat:
    """A whole number on a combatant's sheet or in a weapon's line.

    `labels` go before or after the number, in any case. `written` is how cards show it, such as
    `Q{}+`, and is otherwise the first label and the number. `headings` are further names for its
    column in a roster. A target can't be attacked without a `required` stat, and a weapon can't
    be written without one.
    """

    key: str
    labels: tuple[str, ...]
    low: int
    high: int
    written: str = ""
    default: int | None = field(default=None, compare=False)
    required: bool = field(default=False, compare=False)
    headings: tuple[str, ...] = ()
    title: str = ""  # its name in a sentence, if not its key
    example: int | None = None

    @property
    def name(self) -> str:
        return self.title or self.key.replace("_", " ").capitalize()

    @property
    def sample(self) -> int:
        return self.example or self.default or (self.low + self.high) // 2

    def of(self, holder: object) -> int:
        """A combatant's or a weapon's value, else the default, else 0."""
        value = value_in(holder, self.key)
        return (self.default or 0) if value is None else int(value)

    def write(self, value: int) -> str:
        return self.written.format(value) if self.written else f"{self.labels[0]} {value}"


_DICE = limits.ATTACK_DICE

ARMOR = Stat("armor", ("AR", "Armor", "Armour", "Armor Rating", "Armour Rating"), 1, 30, example=6)
HP = Stat(
    "hp",
    ("HP", "Hit points", "Hit point", "Health"),
    1,
    limits.AMOUNT,
    headings=("max HP",),
    title="HP",
    example=10,
)
MOVE = Stat("move", ("Move", "Movement", "MV"), 0, 999, headings=("mov", "speed"), example=4)
MOUNT_MELEE = Stat(
    "mount_melee",
    ("mount melee",),
    0,
    _DICE,
    headings=("mount melee attacks", "mount attacks", "dinosaur melee", "dino melee"),
    example=2,
)
MOUNT_MOVE = Stat(
    "mount_move", ("mount move",), 0, 999, headings=("dinosaur move", "dino move"), example=8
)
BALLISTIC = Stat(
    "ballistic", ("Ballistic", "Ballistics", "BAL"), 1, 7, headings=("ballistic skill", "BS")
)
TOUGHNESS = Stat("toughness", ("Toughness", "T"), 1, 7, headings=("tough",))
DEFENCE = Stat("defence", ("Defence", "Defense", "DEF"), 0, _DICE, example=2)
COUNT = Stat("count", (), 1, limits.COMBATANTS, title="The count", example=2)

ATTACKS = Stat(
    "attacks",
    ("A", "Attack", "Attacks", "Atk", "Atks", "Att"),
    1,
    _DICE,
    "{}A",
    title="The number of Attacks",
)
DAMAGE = Stat("damage", ("D", "Damage", "Dmg", "Dam"), 0, limits.AMOUNT, "{}D", example=1)
RELOAD = Stat("reload", ("Reload", "Rld", "R"), 1, _DICE, "{}x1", title="The Reload value")
BONUS = Stat("bonus", (), -_DICE, _DICE, "{:+}", title="The bonus")


@dataclass(frozen=True, eq=False)
class Notation:
    """The stats that a game's lines are read for, by their keys."""

    combatant: Mapping[str, Stat]
    weapon: Mapping[str, Stat]


STANDARD = Notation(
    {s.key: s for s in (ARMOR, HP, MOVE, MOUNT_MELEE, MOUNT_MOVE, BALLISTIC, TOUGHNESS, DEFENCE)},
    {s.key: s for s in (ATTACKS, DAMAGE, RELOAD, BONUS)},
)


@cache
def notation_for(combatant: tuple[Stat, ...], weapon: tuple[Stat, ...]) -> Notation:
    """A game's own stats, and the standard ones whose labels it has not taken for something else.

    Standard stats are read so a refusal can name them. A game never reads another's own stats.
    """
    taken = {label.casefold() for stat in (*combatant, *weapon) for label in stat.labels}

    def merged(standard: Mapping[str, Stat], own: tuple[Stat, ...]) -> dict[str, Stat]:
        free = (s for s in standard.values() if taken.isdisjoint(map(str.casefold, s.labels)))
        return {stat.key: stat for stat in (*free, *own)}

    found = Notation(merged(STANDARD.combatant, combatant), merged(STANDARD.weapon, weapon))
    same = (found.combatant, found.weapon) == (STANDARD.combatant, STANDARD.weapon)
    return STANDARD if same else found


def value_in(holder: Any, key: str) -> Any:
    """The value under this key, in a field of that name or else in `extra`."""
    return getattr(holder, key) if key in _fields(holder.__class__) else dict(holder.extra).get(key)


def with_values(holder: _T, values: Mapping[str, Any]) -> _T:
    """A copy with these values, each where `value_in` looks for it."""
    old: Any = holder
    changes = {key: value for key, value in values.items() if key in _fields(old.__class__)}
    if len(changes) < len(values):
        extra = dict(old.extra) | {k: v for k, v in values.items() if k not in changes}
        changes["extra"] = tuple(sorted(extra.items()))
    new: _T = replace(old, **changes)
    return new


def given(options: Any) -> dict[str, Any]:
    """The values of a draft or an action that were not left out."""
    values = {name: getattr(options, name) for name in _fields(options.__class__)}
    values |= dict(values.pop("extra", ()))
    return {name: value for name, value in values.items() if value is not None}


@cache
def _fields(kind: Any) -> tuple[str, ...]:
    return tuple(one.name for one in fields(kind))
