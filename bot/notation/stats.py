"""Stat lines of targets and shooters: `AR 6`, `DEF 1 T 3`, `Rippers 1 AR 6 HP 5`."""

import re
from dataclasses import dataclass

from bot.notation._combatant_line import read_combatant, read_value
from bot.notation._text import lowered, one_line
from bot.notation.declared import ARMOR, STANDARD, Notation


@dataclass(frozen=True, slots=True)
class StatLine:
    """`name` is what is left over, if anything. `stats` has each value under its stat's key."""

    name: str
    stats: dict[str, int]


def read_stats(text: str, notation: Notation = STANDARD) -> StatLine:
    """A name, stats, or both. In the standard notation, a number on its own is an Armor Rating."""
    text = one_line(text)
    if notation is STANDARD and re.fullmatch(r"[-+]?\d+", digits := lowered(text)):
        return StatLine("", {"armor": read_value(ARMOR, digits, "AR 6")})
    return StatLine(*read_combatant(text, notation, pasted=False))
