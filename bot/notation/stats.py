"""Stat lines of targets and shooters: `AR 6`, `DEF 1 T 3`, `Rippers 1 AR 6 HP 5`."""

import re
from dataclasses import dataclass

from bot import limits
from bot.notation._combatant_line import LABELS, TITLES, read_combatant
from bot.notation._text import lowered, number, one_line
from bot.notation._tokens import Vocabulary

_VOCABULARY = Vocabulary(LABELS, fixed={})


@dataclass(frozen=True, slots=True)
class StatLine:
    """`name` is what is left over, if anything. The keys of `stats` are those of `limits.STATS`."""

    name: str
    stats: dict[str, int]


def read_stats(text: str) -> StatLine:
    """A name, stats, or both. A number on its own is an Armor Rating."""
    text = one_line(text)
    if re.fullmatch(r"[-+]?\d+", digits := lowered(text)):
        armor = number(TITLES["armor"], digits, *limits.STATS["armor"], "AR 6")
        return StatLine("", {"armor": armor})
    return StatLine(*read_combatant(text, _VOCABULARY))
