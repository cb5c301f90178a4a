"""A table that gives a weapon's name in one column, and each of its stats in another."""

import re
from collections.abc import Mapping

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.sheets.headings import Column, heading_key
from bot.notation.declared import Notation
from bot.notation.names import tidy
from bot.notation.weapons import has_stats
from bot.roster._cells import Cell, is_ticked, value_of

_KINDS = ("melee", "ranged")


def weapon_key(heading: str, game: Game) -> str | None:
    """The weapon's stat or trait that a heading names, such as `Attacks` or `Weapon 2 AP`."""
    notation = game.notation
    names = {"range": "ranges", "type": "kind", "kind": "kind"} | {kind: kind for kind in _KINDS}
    for key, word in notation.weapon_traits.items():
        names |= dict.fromkeys(map(heading_key, (key, word)), key)
    for key, stat in notation.weapon.items():
        names |= dict.fromkeys(map(heading_key, (key, *stat.labels, *stat.headings)), key)
    key = heading_key(heading)
    return names.get(key) or names.get(re.sub(r"^weapon\d*|\d+$", "", key))


def stat_columns(
    headings: Mapping[int, str],
    columns: Mapping[int, Column],
    first: Mapping[int, Cell],
    game: Game,
) -> dict[int, tuple[int, str]]:
    """By place, the weapon column that each belongs to, and its key. That is the nearest on its
    left or the only one, unless the `first` row has a whole stat line there.

    A label that combatants have too is theirs, unless it comes again or among a weapon's.
    """
    found: dict[int, tuple[int, str]] = {}
    weapons = [at for at, column in columns.items() if column.option == "weapons"]
    named = [at for at in weapons if not has_stats(str(first.get(at, ""))[:200], game.notation)]
    weapon, seen = named[0] if named and not weapons[1:] else None, set()
    for at, heading in headings.items():
        column, key = columns.get(at), weapon_key(heading, game)
        if at in weapons:
            weapon = at if at in named else None
        elif weapon is not None and key and (not column or column in seen or at - 1 in found):
            found[at] = weapon, key
        seen.add(column)
    return found


def stat_text(key: str, cell: Cell, notation: Notation) -> str:
    """The cell as it would be typed in the weapon's line."""
    if (text := value_of("weapons", cell, notation)) is None:
        return ""
    text, stat = re.sub(r"(?<=\d)[.,]00?$", "", tidy(str(text))), notation.weapon.get(key)
    if key in _KINDS or key in notation.weapon_traits:
        return notation.weapon_traits.get(key, key) * is_ticked(text)
    if text.casefold() in (*_KINDS, *(stat.words if stat else ())):
        return text
    if key == "kind":
        if text.casefold() != "gun":
            raise UserError("A weapon is melee or ranged.")
        return "ranged"
    if stat is None:
        return f"range {text}"
    if re.fullmatch(r"\d{1,9}", text):
        return stat.write(int(text))
    return f"{stat.labels[0]} {text}" if stat.labels else text
