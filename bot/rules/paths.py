"""The cheapest ways across a board. Costs are in half inches, so that they are whole numbers."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from bot.rules.board import AROUND, IMPASSABLE, SLOW, WALL, Board, Square

STRAIGHT, DIAGONAL = 2, 3
FAR = 10**6

_FACTORS = str.maketrans(dict.fromkeys(IMPASSABLE, "\0") | dict.fromkeys(SLOW, "\2"))


class Way(NamedTuple):
    """How a square is reached. It is `direct` if it takes no more steps than on an empty board."""

    square: Square
    cost: int
    direct: bool
    before: "Way | None"

    @property
    def path(self) -> tuple[Square, ...]:
        """From the start to here."""
        squares, way = [self.square], self
        while way.before:
            way = way.before
            squares.append(way.square)
        return tuple(reversed(squares))


def inches(cost: int) -> str:
    return f"{cost / STRAIGHT:g}″"


def ways(
    board: Board,
    starts: Iterable[Square],
    most: int = FAR,
    blocked: Collection[Square] = (),
    *,
    direct: bool = False,
    backward: bool = False,
) -> Iterator[Way]:
    """The way to each square that costs at `most` so much, cheapest first, so that a caller may
    stop early. Among ways of one cost, the one with the shortest steps wins.

    With `direct`, only direct ways from the one start count. With `backward`, a cost is that of
    going from the square to the nearest start.
    """
    factors, stride = _grid(board), board.width + 2
    moves = [
        (dy * stride + dx, dx, dy * stride, DIAGONAL if dx and dy else STRAIGHT)
        for dx, dy in AROUND
    ]
    done = {(y + 1) * stride + x + 1 for x, y in blocked}
    firsts = list(starts)
    queue = sorted((0, 0, (y + 1) * stride + x + 1, -1) for x, y in firsts)
    done.difference_update(at for _, _, at, _ in queue)
    found: dict[int, Way] = {}
    while queue:
        cost, length, at, before = heappop(queue)
        if at in done:
            continue
        square = Square(at % stride - 1, at // stride - 1)
        is_direct = length == _on_empty_board(firsts[0], square)
        if direct and not is_direct:
            continue
        done.add(at)
        found[at] = way = Way(square, cost, is_direct, found.get(before))
        yield way
        for offset, across, down, step in moves:
            to = at + offset
            if to not in done and factors[to] and factors[at + across] and factors[at + down]:
                total = cost + step * factors[at if backward else to]
                if total <= most:
                    heappush(queue, (total, length + step, to, at))


def _on_empty_board(one: Square, other: Square) -> int:
    across, down = abs(one.x - other.x), abs(one.y - other.y)
    return STRAIGHT * abs(across - down) + DIAGONAL * min(across, down)


@lru_cache(maxsize=128)
def _grid(board: Board) -> bytes:
    """What entering each square multiplies a step by, or 0, with a wall all round the board."""
    edge = WALL * (board.width + 1)
    text = f"{edge}{WALL}{WALL}{(2 * WALL).join(board.rows)}{WALL}{WALL}{edge}".translate(_FACTORS)
    return bytes(code if code <= 2 else 1 for code in text.encode())
