"""Sight and cover. A base is four points, the centres of its square's quarters, so 16 lines run
between two bases. A line meets a square if it touches it, edges and corners included."""

from array import array
from collections import defaultdict
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import product

from bot.rules.board import COVER, WALL, Board, Square

# In quarter inches from a square's corner, which keeps all the arithmetic whole.
_POINTS = tuple(product((1, 3), repeat=2))
_ALL_LINES = 0xFFFF


class Sight(Enum):
    CLEAR = auto()
    COVER = auto()
    NONE = auto()


@lru_cache(maxsize=16_384)
def sight(board: Board, shooter: Square, target: Square) -> Sight:
    """They see each other if any line meets no wall. The target is in cover if, from each of the
    shooter's points, at least two of its own are behind or in a wall or a cover square."""
    dx, dy = target.x - shooter.x, target.y - shooter.y
    right, down = (1 if dx >= 0 else -1), (1 if dy >= 0 else -1)
    far, near = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    alongs, asides, masks = _crossed(far, near)
    xs, ys = (alongs, asides) if abs(dx) >= abs(dy) else (asides, alongs)
    walled = hidden = 0
    for x, y, lines in zip(xs, ys, masks, strict=True):
        kind = board.rows[shooter.y + down * y][shooter.x + right * x]
        if kind == WALL:
            walled |= lines
            if walled == _ALL_LINES:
                return Sight.NONE
        # The shooter looks past cover in or next to its own square, unless the target is there.
        elif kind == COVER and (x > 1 or y > 1 or (x, y) == (abs(dx), abs(dy))):
            hidden |= lines
    hidden |= walled
    covered = hidden and all((hidden >> 4 * point & 0xF).bit_count() >= 2 for point in range(4))
    return Sight.COVER if covered else Sight.CLEAR


@cache
def _crossed(along: int, aside: int) -> "tuple[bytes, bytes, array[int]]":
    """The squares that the lines to this offset meet, and for each a bit for every such line.

    Other directions are mirror images. The biggest board has 1,752 offsets, in under 1 MB.
    """
    met: defaultdict[tuple[int, int], int] = defaultdict(int)
    for line, ((x0, y0), (x1, y1)) in enumerate(product(_POINTS, repeat=2)):
        (x0, y0), (x1, y1) = sorted([(x0, y0), (x1 + 4 * along, y1 + 4 * aside)])
        run, rise = x1 - x0, y1 - y0
        for column in range(x0 // 4, x1 // 4 + 1):
            # The line's heights where it enters and leaves the column, multiplied by its run.
            ends = (max(x0, 4 * column), min(x1, 4 * column + 4))
            heights = [y0 * run + rise * (x - x0) for x in ends] if run else [y0, y1]
            unit = 4 * (run or 1)
            for row in range((min(heights) - 1) // unit, max(heights) // unit + 1):
                met[column, row] |= 1 << line
    return bytes(x for x, _ in met), bytes(y for _, y in met), array("H", met.values())
