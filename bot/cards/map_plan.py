"""What a map's picture shows. It needs no drawing library, so it is cheap to import."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.board import Board, Square

# Each side's colour, for text.
SIDE_MARKS = ("🔵", "🟥", "🔶", "🟣", "🟢", "🌸", "⚫", "💠")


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
