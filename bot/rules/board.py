"""The board: its squares, their terrain, and how far apart they are. A square is one inch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import Literal, NamedTuple

from bot.rules.memo import Memo

Range = Literal["short", "medium", "long"]
BANDS: tuple[Range, ...] = ("short", "medium", "long")

OPEN, ROUGH, COVER, WALL, GAP = ".~+#_"
ZONES = "abcd"  # open ground on which a side starts
KINDS = {"open": OPEN, "rough": ROUGH, "cover": COVER, "wall": WALL, "gap": GAP}
IMPASSABLE = WALL + GAP
SLOW = ROUGH + COVER

AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


class Square(NamedTuple):
    """Counted from 0 at the top left, which is written A1."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"


def column_name(x: int) -> str:
    """A to Z, then AA."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def distance(one: Square, other: Square) -> int:
    """Inches in a straight line between centres, rounded up."""
    across, down = one.x - other.x, one.y - other.y
    squared = across * across + down * down
    return isqrt(squared - 1) + 1 if squared else 0


@dataclass(frozen=True, slots=True)
class Board:
    """Rows of equal length, with a character for each square's terrain."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, square: tuple[int, int]) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def __getitem__(self, square: tuple[int, int]) -> str:
        """Everything off the board is a wall."""
        return self.rows[square[1]][square[0]] if square in self else WALL

    def squares(self, kinds: str | None = None) -> Iterator[Square]:
        """Row by row: all of them, or those of these kinds."""
        for y, row in enumerate(self.rows):
            yield from (Square(x, y) for x, kind in enumerate(row) if not kinds or kind in kinds)

    def can_stand(self, square: tuple[int, int]) -> bool:
        (x, y), rows = square, self.rows
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] not in IMPASSABLE

    def in_contact(self, one: Square, other: Square) -> bool:
        """Whether they are one step apart. A step can't cut the corner of a wall or a gap."""
        (x, y), (other_x, other_y) = one, other
        if abs(x - other_x) > 1 or abs(y - other_y) > 1 or one == other:
            return False
        return self.can_stand((x, other_y)) and self.can_stand((other_x, y))

    def beside(self, square: Square) -> list[Square]:
        """The squares on which one would be in contact with this one."""
        return [near for near in around_on(self)[square] if self.can_stand(near)]

    def painted(self, squares: Iterable[Square], kind: str) -> "Board":
        rows = [list(row) for row in self.rows]
        for x, y in squares:
            rows[y][x] = kind
        return Board(tuple(map("".join, rows)))


@lru_cache(maxsize=8)
def around_on(board: Board) -> Memo[Square, list[Square]]:
    """For each square, those that are in contact with it, whether or not one can stand there."""

    def around(square: Square) -> list[Square]:
        near = (Square(square.x + dx, square.y + dy) for dx, dy in AROUND)
        return [one for one in near if board.in_contact(square, one)]

    return Memo(around)
