"""The short label on each token: ASCII, unlike any other, and never a letter and a number alone,
which would read as a square."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from string import ascii_lowercase

from bot.encounter.state import Combatant
from bot.notation.names import unnumbered

_SPELLED = re.compile(r"(?:LETTER|SYLLABLE) (?:[A-Z]+ )*([A-Z])")


def labels_of(cast: Iterable[Combatant]) -> dict[int, str]:
    """Two letters of a name. The first pack has its numbers, and later ones `D#1` and so on."""
    labels: dict[int, str] = {}
    taken: set[str] = set()
    first_pack = None
    for combatant in cast:
        base, number = unnumbered(combatant.name)
        if number is not None and number < 100:
            first_pack = first_pack or base
        free = (text for text in _tries(base, number, base == first_pack) if text not in taken)
        taken.add(labels.setdefault(combatant.id, next(free)))
    return labels


def _tries(base: str, number: int | None, plain: bool) -> Iterator[str]:
    words = _latin(base).split()
    letters = "".join(words)
    if number is not None and number < 100:
        if plain:
            yield str(number)
        yield from (f"{letter.upper()}#{number}" for letter in letters + ascii_lowercase)
    seconds = "".join(word[0] for word in words[1:]) + letters[1:]
    yield from (letters[0].upper() + second for second in (seconds or [""]) if letters)
    yield from (a.upper() + b for a, b in product(letters + ascii_lowercase, ascii_lowercase))


@lru_cache(maxsize=1024)
def _latin(name: str) -> str:
    """A letter of another alphabet gives the first of its Unicode name: Иван is `ivae`."""
    spelled = []
    for character in unicodedata.normalize("NFKD", name):
        if character.isascii():
            spelled.append(character if character.isalpha() else " ")
        elif found := _SPELLED.search(unicodedata.name(character, "")):
            spelled.append(found[1])
    return "".join(spelled).lower()
