"""Weapon lines: `Revolver 3A 2D 2x1`, `Scorchlance 1A 3D melee`, `Scoped Rifle 3A +1`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._combatant_line import read_value
from bot.notation._line import by_key
from bot.notation._text import quote, split
from bot.notation._weapon_line import EXAMPLES, KIND_WORDS, divide_weapon, scan, split_weapons
from bot.notation.declared import STANDARD, Extra, Notation, Stat, with_values

_BRACE = Stat("count", (), 1, limits.WEAPONS, title="The number of weapons")
_WORDS = {word: f"The word {word}" for word in KIND_WORDS} | {"ranges": "The range"}
_RANGE = Stat("ranges", (), 1, 999, title="A range")
_RANGED = "Rifle 3A 2D 2x1 range 6/12/24"
_CLASHES = {
    ("melee", "ranges"): "A melee weapon has no range",
    ("melee", "reload"): "A melee weapon has no Reload value",
    ("melee", "auto"): "A melee weapon has no Reload value",
    ("melee", "ranged"): "A weapon is either melee or ranged",
    ("auto", "reload"): "A gun has one Reload value",
}


@dataclass(frozen=True, slots=True)
class Weapon:
    """`reload` is how many 1s empty it: 0 for `auto`, None if it never empties. `ranges` are
    the inches at which short, medium and long range end, if they are not its game's usual ones."""

    name: str
    attacks: int
    damage: int | None = None
    reload: int | None = None
    kind: Literal["gun", "melee"] | None = None
    bonus: int = 0
    extra: Extra = ()
    ranges: tuple[int, ...] = ()


def read_weapons(text: str, notation: Notation = STANDARD) -> list[Weapon]:
    """At least one weapon. A brace gives equal weapons, which the caller numbers."""
    weapons: list[Weapon] = []
    for line in split(text, ";"):
        for one in split_weapons(line, notation):
            weapons += _read_weapon(one, notation)
            check_weapon_count(len(weapons))
    if not weapons:
        raise UserError("There is no weapon here. Give a name and its stats.", *EXAMPLES)
    return weapons


def check_weapon_count(count: int) -> None:
    if count > limits.WEAPONS:
        raise UserError(f"A combatant carries at most {limits.WEAPONS} weapons.")


def _read_weapon(text: str, notation: Notation) -> list[Weapon]:
    line = divide_weapon(text, notation)
    declared = {**notation.weapon, "count": _BRACE}
    stats = by_key(line, _WORDS | {key: stat.name for key, stat in declared.items()}, *EXAMPLES)
    if "attacks" not in stats:
        raise UserError(f"{quoted(text)} has no number of Attacks, such as 3A.", *EXAMPLES)
    for (one, other), rule in _CLASHES.items():
        if one in stats and other in stats:
            raise UserError(
                f"{rule}, but this has {line.quote(stats[one])} and {line.quote(stats[other])}.",
                *EXAMPLES,
            )
    values = {
        key: read_value(declared[key], token.digits, *EXAMPLES)
        for key, token in stats.items()
        if key in declared
    }
    count = values.pop("count", 1)
    is_gun = stats.keys() & {"reload", "auto", "ranged", "ranges"}
    weapon = Weapon(
        name=line.name,
        attacks=0,
        reload=0 if "auto" in stats else None,
        kind="melee" if "melee" in stats else "gun" if is_gun else None,
        ranges=_read_ranges(stats["ranges"].text) if "ranges" in stats else (),
    )
    return [with_values(weapon, values)] * count


def _read_ranges(text: str) -> tuple[int, ...]:
    ranges = tuple(read_value(_RANGE, digits, _RANGED) for digits in re.findall(r"\d+", text))
    if any(nearer >= further for nearer, further in pairwise(ranges)):
        raise UserError(f"In {quoted(text)}, each range must be more than the last.", _RANGED)
    return ranges


def under_heading(
    text: str, kind: Literal["gun", "melee"] | None, notation: Notation = STANDARD
) -> str:
    """The weapons, with this kind for each that has Damage and doesn't say what it is."""
    weapons = read_weapons(text, notation) if kind else []
    told = [w if w.kind or w.damage is None else replace(w, kind=kind) for w in weapons]
    return text if told == weapons else write_weapons(told, notation)


def has_stats(text: str, notation: Notation = STANDARD) -> bool:
    """Whether the text attempts a stat line, valid or not, rather than being only a name."""
    for line in split(text, ";"):
        tokens = scan(line, notation)
        if tokens and re.fullmatch(r"\d{1,2}[a-z]|\d+[x×]\d+", tokens[-1].text):
            return True
        for token in tokens:
            telling = token.key in ("damage", "reload") and not token.is_model
            if token.is_stat and (telling or token.key == "attacks"):
                return True
    return False


def write_stats(weapon: Weapon, notation: Notation = STANDARD) -> str:
    values = (("attacks", weapon.attacks), ("damage", weapon.damage), *weapon.extra)
    parts = [notation.weapon[key].write(value) for key, value in values if value is not None]
    if weapon.reload is not None:
        parts.append(f"{weapon.reload}x1" if weapon.reload else "auto")
    elif weapon.kind == "melee":
        parts.append("melee")
    elif weapon.kind == "gun" and weapon.damage is not None and not weapon.ranges:
        parts.append("ranged")
    if weapon.bonus:
        parts.append(f"{weapon.bonus:+}")
    if weapon.ranges:
        parts.append(f"range {'/'.join(map(str, weapon.ranges))}")
    return " ".join(parts)


def write_weapons(weapons: Iterable[Weapon], notation: Notation = STANDARD) -> str:
    """Text that `read_weapons` reads back as the same weapons."""
    return "; ".join(_write_weapon(weapon, notation) for weapon in weapons)


def _write_weapon(weapon: Weapon, notation: Notation) -> str:
    stats = write_stats(weapon, notation)
    if (weapon.kind, weapon.damage, weapon.reload) == ("gun", None, None) and not weapon.ranges:
        stats += " ranged"  # Cards leave it out, but nothing else here would carry the kind.
    plain = f"{weapon.name} {stats}".strip()
    with suppress(UserError):
        if read_weapons(plain, notation) == [replace(weapon, name=weapon.name.strip())]:
            return plain
    return f"{quote(weapon.name)} {stats}"
