"""Weapon lines: a name, its stats, and what kind of weapon it is."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._line import read_value
from bot.notation._text import quote, split
from bot.notation._weapon_line import divide_weapon, scan_weapon, split_weapons
from bot.notation.declared import Notation, Stat

_RANGE = Stat(key="ranges", min=1, max=999, title="A range")


@dataclass(frozen=True, slots=True)
class Weapon:
    """`stats` holds what was typed, with a trait as 1. `ranges` are the inches at which short,
    medium and long range end, if they are not its game's usual ones. A `mount` that attacks alone
    is a weapon too."""

    name: str
    stats: dict[str, int]
    kind: Literal["gun", "melee"] | None = None
    ranges: tuple[int, ...] = ()
    mount: bool = False

    def __hash__(self) -> int:
        return hash(self.name)


# What a sheet with no weapon holds, in a game whose attacks need none.
PLAIN = Weapon("Attack", {}, "gun")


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
    if notation.main and notation.main.key not in line.stats:
        raise line.refusal(f"{quoted(text)} has no {notation.main.noun}.")
    if not line.name and line.stats.keys() <= {"count"}:
        raise line.refusal(f"{quoted(text)} has no weapon's name.")
    of_guns = {key: stat.noun for key, stat in notation.weapon.items() if stat.guns_only}
    of_guns |= {"ranges": "range", "ranged": ""}
    gun = next((key for key in line.stats if key in of_guns), None)
    if gun and "melee" in line.stats:
        rule = (
            f"A melee weapon has no {of_guns[gun]}"
            if of_guns[gun]
            else "A weapon is either melee or ranged"
        )
        both = f"{line.quote(line.stats['melee'])} and {line.quote(line.stats[gun])}"
        raise line.refusal(f"{rule}, but this has {both}.")
    values = line.values
    stats = {
        key: value
        for key, value in values.items()
        if key not in ("count", "melee", "ranged", "ranges")
        and (value or key != line.grammar.by_form.get("+{}") or notation.weapon[key].default != 0)
    }
    ranges = _read_ranges(line.stats["ranges"].text, notation) if "ranges" in values else ()
    weapon = Weapon(
        line.name, stats, "gun" if gun else "melee" if "melee" in values else None, ranges
    )
    return [weapon] * values.get("count", 1)


def _must_be_gun(weapon: Weapon, notation: Notation) -> bool:
    return bool(weapon.ranges) or any(
        s.guns_only and k in weapon.stats for k, s in notation.weapon.items()
    )


def _read_ranges(text: str, notation: Notation) -> tuple[int, ...]:
    ranges = tuple(
        read_value(_RANGE, digits, "range 6/12/24") for digits in re.findall(r"\d+", text)
    )
    if len(ranges) == 1:
        return _up_to(limits.within("A gun's range", ranges[0], 3, _RANGE.max, '24"'), notation)
    if any(nearer >= further for nearer, further in pairwise(ranges)):
        raise UserError(
            f"In {quoted(text)}, each range must be more than the last.", "range 6/12/24"
        )
    return ranges


def _up_to(inches: int, notation: Notation) -> tuple[int, ...]:
    """The game's usual ranges, scaled to end here."""
    short, medium, long = notation.bands
    medium = max(2, min(inches - 1, medium * inches // long))
    return max(1, min(medium - 1, short * inches // long)), medium, inches


def under_heading(text: str, kind: Literal["gun", "melee"] | None, notation: Notation) -> str:
    """The weapons, with this kind for each that doesn't say what it is."""
    weapons = read_weapons(text, notation) if kind else []
    told = [w if w.kind else replace(w, kind=kind) for w in weapons]
    return text if told == weapons else write_weapons(told, notation)


def has_stats(text: str, notation: Notation) -> bool:
    """Whether the text attempts a stat line, valid or not, rather than being only a name."""
    for line in split(text, ";"):
        tokens = scan_weapon(line, notation)
        if tokens and re.fullmatch(r"\d{1,2}[a-z]|\d+[x×]\d+", tokens[-1].text):
            return True
        if not notation.main and tokens[1:] and tokens[-1].key not in ("", "count"):
            return True
        for token in tokens:
            stat = notation.weapon.get(token.key)
            is_telling = token.key in notation.telling or not token.is_model
            if stat and token.digits and is_telling and (stat.labels or stat is notation.main):
                return True
    return False


def write_stats(weapon: Weapon, notation: Notation) -> str:
    stats = [stat for key, stat in notation.weapon.items() if key in weapon.stats]
    parts = [_write_stat(stat, weapon) for stat in stats if stat.labels]
    parts += [word for key, word in notation.weapon_traits.items() if weapon.stats.get(key)]
    if weapon.kind == "melee":
        parts.append("melee")
    elif weapon.kind and notation.asks_kind and not _must_be_gun(weapon, notation):
        parts.append("ranged")
    parts += [stat.write(weapon.stats[stat.key]) for stat in stats if not stat.labels]
    if weapon.ranges:
        parts.append(f"range {'/'.join(map(str, weapon.ranges))}")
    return " ".join(parts).replace(" /", "/")


def _write_stat(stat: Stat, weapon: Weapon) -> str:
    value, dice = weapon.stats[stat.key], weapon.stats.get(f"{stat.key}_dice")
    if not (stat.rolled and dice):
        return stat.write(value)
    die = f"{dice if dice > 1 else ''}d{weapon.stats[f'{stat.key}_sides']}"
    return f"{stat.labels[0]} {die}{f'+{value}' * bool(value)}"


def write_weapons(weapons: Iterable[Weapon], notation: Notation) -> str:
    """Text that `read_weapons` reads back as the same weapons."""
    return "; ".join(_write_weapon(weapon, notation) for weapon in weapons)


def _write_weapon(weapon: Weapon, notation: Notation) -> str:
    stats = write_stats(weapon, notation)
    if weapon.kind == "gun" and not notation.asks_kind and not _must_be_gun(weapon, notation):
        stats += " ranged"  # Cards leave it out, but nothing else here would carry the kind.
    plain = f"{weapon.name} {stats}".strip()
    kind = "gun" if _must_be_gun(weapon, notation) else weapon.kind
    with suppress(UserError):
        if read_weapons(plain, notation) == [replace(weapon, name=weapon.name.strip(), kind=kind)]:
            return plain
    return f"{quote(weapon.name)} {stats}".strip()
