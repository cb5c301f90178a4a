"""What a map's picture shows. It needs no drawing library, so it is cheap to import."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from bot.fight.state import Combatant
from bot.notation.names import unnumbered
from bot.rules.board import Board, Square

# Each side's colour, for text.
SIDE_MARKS = ("🔵", "🟥", "🔶", "🟣", "🟢", "🌸", "⚫", "💠")
_SPELLED = re.compile(r"(?:LETTER|SYLLABLE) (?:[A-Z]+ )*([A-Z])")


class Window(NamedTuple):
    """The part of the board that is drawn, in squares."""

    left: int
    top: int
    width: int
    height: int

    def shows(self, square: Square) -> bool:
        return 0 <= square.x - self.left < self.width and 0 <= square.y - self.top < self.height


@dataclass(frozen=True, slots=True, kw_only=True)
class Token:
    at: Square
    label: str  # ASCII, of one to four characters
    side: int  # from 0, in the order of joining
    health: float | None = None  # the share that is left, if it has a maximum
    down: bool = False
    empty: bool = False  # has a gun marked R
    up: bool = False  # it is its turn


@dataclass(frozen=True, slots=True, kw_only=True)
class Goal:
    at: Square
    side: int | None = None
    done: bool = False


class Trail(NamedTuple):
    path: Sequence[Square]
    side: int


class Shot(NamedTuple):
    start: Square
    end: Square
    side: int
    hurt: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class MapPlan:
    """`reach` has the squares that a mover can go to, each with whether it takes a run. Where
    `seen` is given, the other squares are out of sight."""

    board: Board
    theme: str
    window: Window
    tokens: Sequence[Token] = ()
    goals: Sequence[Goal] = ()
    trails: Sequence[Trail] = ()
    shots: Sequence[Shot] = ()
    zones: bool = False  # mark where the sides start
    reach: Mapping[Square, bool] = field(default_factory=dict)
    seen: Set[Square] | None = None


def labels_of(cast: Iterable[Combatant]) -> dict[int, str]:
    """Two letters of a name. The first pack has its numbers, and later ones `D#1` and so on.
    Each is ASCII and unlike any other, and none reads as a square."""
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
