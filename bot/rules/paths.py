"""The best routes across a board. Costs are in half inches, so that they are whole numbers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from bot.rules.board import AROUND, IMPASSABLE, SLOW, WALL, Board, Square
from bot.rules.memo import Memo

STRAIGHT, DIAGONAL = 2, 3
FAR = 10**6

# Past this many routes that leave somebody, a search compares how many they leave, and not whom.
_THOROUGH = 2_000

_FACTORS = str.maketrans(dict.fromkeys(IMPASSABLE, "\0") | dict.fromkeys(SLOW, "\2"))


class Route(NamedTuple):
    """How a square is reached. It is `direct` if it takes no more steps than on an empty board.
    `snaps` is how many of the search's `armed` it steps out of contact with."""

    square: Square
    cost: int
    direct: bool
    before: "Route | None"
    snaps: int = 0

    @property
    def stages(self) -> "list[Route]":
        """The route to each of its squares, from the start to here."""
        found = [self]
        while before := found[-1].before:
            found.append(before)
        return found[::-1]

    @property
    def path(self) -> tuple[Square, ...]:
        return tuple(stage.square for stage in self.stages)


def inches(cost: int) -> str:
    return f"{cost / STRAIGHT:g}″"


def routes(
    board: Board,
    starts: Iterable[Square],
    most: int = FAR,
    blocked: Collection[Square] = (),
    *,
    armed: Iterable[Square] = (),
    direct: bool = False,
    backward: bool = False,
) -> Iterator[Route]:
    """The best route to each square that costs at `most` so much, best first, so that a caller may
    stop early. The best leaves contact with the fewest of the `armed`, then is the cheapest, and
    then has the shortest steps. No step enters a `blocked` square, or passes between two.

    With `direct`, only direct routes from the one start count. With `backward`, a cost is that of
    going from the square to the nearest start.
    """
    steps, stride = _steps(board, backward), board.width + 2

    def index(square: Square) -> int:
        return (square.y + 1) * stride + square.x + 1

    firsts, squares = list(starts), _squares(board.width, board.height)
    start_x, start_y = firsts[0] if firsts else (0, 0)
    closed = {*map(index, blocked)}.difference(map(index, firsts))
    contacts = [0] * len(squares)  # a bit for each of the armed that is in contact with a square
    for bit, at in enumerate(map(index, armed)):
        for to, *_ in steps[at]:
            contacts[to] |= 1 << bit
    # A worse route to a square is still followed if it is cheaper, or has left other enemies.
    to_beat = [most + 1] * len(squares)
    for at in closed:
        to_beat[at] = 0
    followed: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    thorough = _THOROUGH
    found: list[Route | None] = [None]
    reached: set[int] = set()
    queue = sorted((0, 0, 0, index(first), -1, 0, 0) for first in firsts)
    while queue:
        snaps, cost, length, at, _, left, before = heappop(queue)
        if cost >= to_beat[at]:
            continue
        if left and any(paid <= cost and not others & ~left for paid, others in followed[at]):
            continue
        x, y = square = squares[at]
        wide, high = abs(x - start_x), abs(y - start_y)
        shortest = STRAIGHT * abs(wide - high) + DIAGONAL * (wide if wide < high else high)
        is_direct = length == shortest
        if direct and not is_direct:
            continue
        if left and thorough:
            followed[at].append((cost, left))
            thorough -= 1
        else:
            to_beat[at] = cost
        route, number = Route(square, cost, is_direct, found[before], snaps), len(found)
        found.append(route)
        if at not in reached:
            reached.add(at)
            yield route
        touched = contacts[at]
        for to, price, step, one_side, other in steps[at]:
            if cost + price < to_beat[to] and not (one_side in closed and other in closed):
                then = left | touched & ~contacts[to]
                heappush(
                    queue, (then.bit_count(), cost + price, length + step, to, at, then, number)
                )


@lru_cache(maxsize=16)
def _squares(width: int, height: int) -> list[Square]:
    """In the order of the grid."""
    return [Square(x, y) for y in range(-1, height + 1) for x in range(-1, width + 1)]


@lru_cache(maxsize=8)
def _steps(board: Board, backward: bool) -> "Memo[int, list[tuple[int, int, int, int, int]]]":
    """From each square of a grid with a wall all round the board: each square that a step reaches,
    its cost, its length, and the two squares that it passes between."""
    edge, stride = WALL * (board.width + 1), board.width + 2
    text = f"{edge}{WALL}{WALL}{(2 * WALL).join(board.rows)}{WALL}{WALL}{edge}".translate(_FACTORS)
    factors = bytes(code if code <= 2 else 1 for code in text.encode())

    def steps_from(at: int) -> list[tuple[int, int, int, int, int]]:
        found = []
        for dx, dy in AROUND:
            to, sides = at + dy * stride + dx, (at + dx, at + dy * stride)
            step = DIAGONAL if dx and dy else STRAIGHT
            if factors[to] and factors[sides[0]] and factors[sides[1]]:
                found.append((to, step * factors[at if backward else to], step, *sides))
        return found

    return Memo(steps_from)
