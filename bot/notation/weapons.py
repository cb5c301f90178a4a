"""Weapon lines: a name, its stats, and what kind of weapon it is."""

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
from bot.notation._weapon_line import divide_weapon, scan, split_weapons
from bot.notation.declared import Notation, Stat

_BRACE = Stat("count", (), 1, limits.WEAPONS, title="The number of weapons")
_RANGE = Stat("ranges", (), 1, 999, title="A range")


@dataclass(frozen=True, slots=True)
class Weapon:
    """`stats` holds what was typed, with a trait as 1. `ranges` are the inches at which short,
    medium and long range end, if they are not its game's usual ones."""

    name: str
    stats: dict[str, int]
    kind: Literal["gun", "melee"] | None = None
    ranges: tuple[int, ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)


def read_weapons(text: str, notation: Notation) -> list[Weapon]:
    """At least one weapon. A brace gives equal weapons, which the caller numbers."""
    weapons: list[Weapon] = []
    for line in split(text, ";"):
        for one in split_weapons(line, notation):
            weapons += _read_weapon(one, notation)
            check_weapon_count(len(weapons))
    if not weapons:
        raise UserError(
            "There is no weapon here. Give a name and its stats.", *notation.examples.weapons
        )
    return weapons


def check_weapon_count(count: int) -> None:
    if count > limits.WEAPONS:
        raise UserError(f"A combatant carries at most {limits.WEAPONS} weapons.")


def _read_weapon(text: str, notation: Notation) -> list[Weapon]:
    line = divide_weapon(text, notation)
    declared = {**notation.weapon, "count": _BRACE}
    words = {f"{k} {w}": (k, n) for k, stat in notation.weapon.items() for w, n in stat.words}
    titles = {
        k: f"The word {k.split()[-1]}" for k in ("melee", "ranged", *words, *notation.weapon_traits)
    }
    stats = by_key(
        line,
        titles | {"ranges": "The range"} | {k: s.name for k, s in declared.items()},
        *notation.examples.weapons,
    )
    if notation.main.key not in stats:
        raise UserError(f"{quoted(text)} has no {notation.main.noun}.", *notation.examples.weapons)
    clashes = {
        ("melee", "ranges"): "A melee weapon has no range",
        ("melee", "ranged"): "A weapon is either melee or ranged",
    }
    for key in stats:
        if stat := notation.weapon.get(key.split()[0]):
            if stat.guns_only:
                clashes["melee", key] = f"A melee weapon has no {stat.noun}"
            if key in words:
                clashes[key, stat.key] = f"A weapon has one {stat.noun}"
    for (one, other), rule in clashes.items():
        if one in stats and other in stats:
            raise UserError(
                f"{rule}, but this has {line.quote(stats[one])} and {line.quote(stats[other])}.",
                *notation.examples.weapons,
            )
    values = {
        key: read_value(declared[key], token.digits, *notation.examples.weapons)
        for key, token in stats.items()
        if key in declared
    }
    values = {key: n for key, n in values.items() if n or declared[key].written != "+{}"}
    values |= dict(words[key] for key in stats if key in words)
    values |= {key: 1 for key in stats if key in notation.weapon_traits}
    count = values.pop("count", 1)
    ranges = _read_ranges(stats["ranges"].text) if "ranges" in stats else ()
    weapon = Weapon(line.name, values, None, ranges)
    is_gun = "ranged" in stats or _must_be_gun(weapon, notation)
    return [
        replace(weapon, kind="melee" if "melee" in stats else "gun" if is_gun else None)
    ] * count


def _must_be_gun(weapon: Weapon, notation: Notation) -> bool:
    return bool(weapon.ranges) or any(
        s.guns_only and k in weapon.stats for k, s in notation.weapon.items()
    )


def _read_ranges(text: str) -> tuple[int, ...]:
    ranges = tuple(
        read_value(_RANGE, digits, "range 6/12/24") for digits in re.findall(r"\d+", text)
    )
    if any(nearer >= further for nearer, further in pairwise(ranges)):
        raise UserError(
            f"In {quoted(text)}, each range must be more than the last.", "range 6/12/24"
        )
    return ranges


def under_heading(text: str, kind: Literal["gun", "melee"] | None, notation: Notation) -> str:
    """The weapons, with this kind for each that doesn't say what it is."""
    weapons = read_weapons(text, notation) if kind else []
    told = [w if w.kind else replace(w, kind=kind) for w in weapons]
    return text if told == weapons else write_weapons(told, notation)


def has_stats(text: str, notation: Notation) -> bool:
    """Whether the text attempts a stat line, valid or not, rather than being only a name."""
    for line in split(text, ";"):
        tokens = scan(line, notation)
        if tokens and re.fullmatch(r"\d{1,2}[a-z]|\d+[x×]\d+", tokens[-1].text):
            return True
        for token in tokens:
            stat = notation.weapon.get(token.key)
            if (
                token.is_stat
                and stat
                and stat.labels
                and (stat is notation.main or not token.is_model)
            ):
                return True
    return False


def write_stats(weapon: Weapon, notation: Notation) -> str:
    stats = [stat for key, stat in notation.weapon.items() if key in weapon.stats]
    parts = [stat.write(weapon.stats[stat.key]) for stat in stats if stat.labels]
    parts += [word for key, word in notation.weapon_traits.items() if weapon.stats.get(key)]
    if weapon.kind == "melee":
        parts.append("melee")
    elif weapon.kind and notation.asks_kind and not _must_be_gun(weapon, notation):
        parts.append("ranged")
    parts += [stat.write(weapon.stats[stat.key]) for stat in stats if not stat.labels]
    if weapon.ranges:
        parts.append(f"range {'/'.join(map(str, weapon.ranges))}")
    return " ".join(parts)


def write_weapons(weapons: Iterable[Weapon], notation: Notation) -> str:
    """Text that `read_weapons` reads back as the same weapons."""
    return "; ".join(_write_weapon(weapon, notation) for weapon in weapons)


def _write_weapon(weapon: Weapon, notation: Notation) -> str:
    stats = write_stats(weapon, notation)
    if weapon.kind == "gun" and not notation.asks_kind and not _must_be_gun(weapon, notation):
        stats += " ranged"  # Cards leave it out, but nothing else here would carry the kind.
    plain = f"{weapon.name} {stats}".strip()
    with suppress(UserError):
        if read_weapons(plain, notation) == [replace(weapon, name=weapon.name.strip())]:
            return plain
    return f"{quote(weapon.name)} {stats}"
