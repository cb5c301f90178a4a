"""Stat lines of targets and shooters: `Rippers 1 HP 5`."""

import re
from dataclasses import dataclass

from bot.notation._combatant_line import read_combatant, read_value
from bot.notation._text import lowered, one_line
from bot.notation.declared import Notation


@dataclass(frozen=True, slots=True)
class StatLine:
    """`name` is what is left over, if anything. `stats` has each value under its stat's key."""

    name: str
    stats: dict[str, int]


def read_stats(text: str, notation: Notation) -> StatLine:
    """A name, stats, or both. A number on its own is the one stat that is required, if any is."""
    text = one_line(text)
    required = [stat for stat in notation.combatant.values() if stat.required]
    meant = [stat for stat in required if stat.key not in notation.foreign] or required
    if len(meant) == 1 and re.fullmatch(r"[-+]?\d+", digits := lowered(text)):
        return StatLine(
            "", {meant[0].key: read_value(meant[0], digits, *notation.examples.targets)}
        )
    return StatLine(*read_combatant(text, notation, pasted=False))
