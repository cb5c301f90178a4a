"""A combatant's lasting conditions as one text: `Broken leg, "Scarred, badly"`."""

import re
from collections.abc import Iterable

from bot.notation._text import QUOTED, lowered, quote, unquote
from bot.notation.names import fold, read_saved_name, tidy

_ITEM = re.compile(rf"{QUOTED}(?= ?(?:[,;]|$))|(?=[^ ,;])(?:\([^()]*\)|[^,;])+")
_NEEDS_QUOTES = re.compile(r'[,;"]|\([^)]*$|^(?:none|null|n/a|\W+)$|\bhidden\b')


def read_lasting(text: str) -> list[str]:
    """Each name once. Commas, semicolons and line ends come between them."""
    names: dict[str, str] = {}
    for line in map(tidy, text.splitlines()):
        for item in _ITEM.finditer(lowered(line)):
            name = unquote(line[item.start() : item.end()].strip())
            names.setdefault(fold(name), read_saved_name(name, "A condition's name"))
    return list(names.values())


def write_lasting(names: Iterable[str]) -> str | None:
    written = (quote(name) if _NEEDS_QUOTES.search(lowered(name)) else name for name in names)
    return ", ".join(written) or None
