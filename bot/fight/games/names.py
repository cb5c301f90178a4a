"""The names that a game's formulas may read, and where each one's value comes from."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from bot.errors import UserError
from bot.fight.games.file import ConditionTable
from bot.fight.state import Combatant, HouseRules
from bot.notation.declared import Stat
from bot.notation.names import fold, listed
from bot.notation.toml_text import nearest
from bot.notation.weapons import Weapon
from bot.rules.attack import Mistake
from bot.rules.board import Range
from bot.rules.formulas import Formula, read_formula


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """Everything that decides an attack."""

    attacker: Combatant
    target: Combatant
    weapon: Weapon
    rules: HouseRules
    range: Range | None = None
    cover: bool = False
    charge: bool = False
    snap: bool = False
    bonus: int = 0
    modifiers: tuple[str, ...] = ()  # the keys of those of the game's own that apply


OF_EVERY_ATTACK: dict[str, Callable[[Situation], int]] = {
    "gun": lambda attack: attack.weapon.kind != "melee",
    "melee": lambda attack: attack.weapon.kind == "melee",
    "short": lambda attack: attack.range == "short",
    "medium": lambda attack: attack.range == "medium",
    "long": lambda attack: attack.range == "long",
    "cover": lambda attack: attack.cover,
    "charge": lambda attack: attack.charge,
    "snap": lambda attack: attack.snap,
}


def of_combatants(
    stats: Mapping[str, Stat],
    traits: Collection[str],
    losses: Collection[str],
    conditions: Mapping[str, ConditionTable],
    mount_loses: str,
) -> dict[str, Callable[[Combatant], int]]:
    """What follows `attacker.` or `target.`."""

    spellings = {
        key: {fold(key), fold(key.replace("_", "")), fold(one.label or key)}
        for key, one in conditions.items()
    }

    def now(stat: Stat, one: Combatant) -> int:
        full = one.stats.get(stat.key, stat.default or 0)
        return max(min(full, stat.min), full - one.lost(stat.key)) if one.track else full

    def lost(key: str, one: Combatant) -> int:
        if key not in stats or not one.track:
            return one.lost(key)
        return one.stats.get(key, stats[key].default or 0) - now(stats[key], one)

    def has(key: str, one: Combatant) -> int:
        return key in one.stats

    def is_(key: str, one: Combatant) -> int:
        return bool(one.stats.get(key))

    def bears(key: str, one: Combatant) -> int:
        names = (fold(condition.name) for condition in one.conditions)
        return key in one.flags or (bool(one.conditions) and not spellings[key].isdisjoint(names))

    def mount_dice(one: Combatant) -> int:
        return max(0, one.stats.get("mount_melee", 0) - one.lost(mount_loses)) if one.mounted else 0

    names: dict[str, Callable[[Combatant], int]] = {key: partial(now, stats[key]) for key in stats}
    names |= {f"has_{key}": partial(has, key) for key in stats if stats[key].optional}
    names |= {key: partial(is_, key) for key in traits}
    names |= {f"lost_{key}": partial(lost, key) for key in losses}
    names |= {key: partial(bears, key) for key in conditions}
    names |= {"hp": lambda one: max(0, (one.hp or 0) - one.wounds), "move": lambda one: one.speed}
    if "mount_melee" in stats:
        names |= {"mount_melee": mount_dice, "has_mount": lambda one: one.has_mount}
    return names


def of_weapons(
    stats: Mapping[str, Stat], traits: Collection[str]
) -> dict[str, Callable[[Weapon], int]]:
    """What follows `weapon.`. A mount that attacks alone is a weapon with every stat at 0."""

    def value(key: str, default: int, weapon: Weapon) -> int:
        return weapon.stats.get(key, 0 if weapon.mount else default)

    def sides(key: str, weapon: Weapon) -> int:
        return weapon.stats.get(key, 1)

    def has(key: str, weapon: Weapon) -> int:
        return key in weapon.stats

    names: dict[str, Callable[[Weapon], int]] = {key: partial(has, key) for key in traits}
    names |= {key: partial(value, key, stat.default or 0) for key, stat in stats.items()}
    for key in (key for key in stats if stats[key].rolled):
        names[f"{key}_dice"] = partial(value, f"{key}_dice", 0)
        names[f"{key}_sides"] = partial(sides, f"{key}_sides")
    return names | {f"has_{key}": partial(has, key) for key in stats if stats[key].optional}


@contextmanager
def at_key(*path: str) -> Iterator[None]:
    """A refusal in the block is a mistake at this key of the game's file."""
    try:
        yield
    except Mistake:
        raise
    except UserError as error:
        raise Mistake(error.message, path=path) from None


def formula_at(text: str, known: Collection[str], *path: str) -> Formula:
    """A formula that reads only the `known` names."""
    with at_key(*path):
        formula = read_formula(text)
        for name in sorted(formula.names):
            must_be_among(name, known, "a name that this formula can read")
        return formula


def must_be_among(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        owner = name.rpartition(".")[0]
        alike = [one for one in known if one.rpartition(".")[0] == owner] or known
        whole = sorted(one for one in known if one.endswith(f".{name}"))
        hint = f"Did you mean {listed(whole, 'or')}?" if whole else nearest(name, sorted(alike))
        raise UserError(f"{name} isn't {what}. {hint if known else ''}".strip())
