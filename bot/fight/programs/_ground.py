"""What the programs remember of a board: its lines of sight, and the ways across it."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.fight.copying import replace
from bot.fight.programs.budget import Budget
from bot.fight.queries.field import Field, may_snap
from bot.fight.state import Combatant
from bot.rules.board import Board, Square, distance
from bot.rules.memo import Memo
from bot.rules.paths import FAR, Route, least_cost, routes
from bot.rules.sight import Sight, sight

_SPOTS = 250  # which bounds the work for a fast mover
_REMEMBERED = 400_000  # squares

# A line between two squares is a number: its inches times `INCH`, and these bits.
COVERED, UNSEEN, CONTACT, CHARGED, INCH = 1, 2, 4, 8, 16
_BITS = {Sight.CLEAR: 0, Sight.COVER: COVERED, Sight.NONE: UNSEEN}


class Kind(NamedTuple):
    """A way to move. It `acts` if it still has its main action afterwards."""

    most: int
    run: bool
    acts: bool


class Spot(NamedTuple):
    """A square that a move could end on. `leaves` has those of the foes that would snap at it."""

    square: Square
    route: Route
    run: bool
    acts: bool
    leaves: tuple[Square, ...] = ()
    charges: int = 0  # the foe that a request must name, to get this route


class Costs(dict[Square, int]):
    """What is left to go from each square. The search goes only as far as it is asked to."""

    __slots__ = ("_budget", "_search")

    def __init__(self, search: Iterator[Route], budget: Budget) -> None:
        self._search, self._budget = search, budget

    def __missing__(self, square: Square) -> int:
        for route in self._search:
            self._budget.steps += 1
            self[route.square] = route.cost
            if route.square == square:
                return route.cost
        return FAR


class Ground:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board, self._budget, self._size = board, budget, 0
        # By one end and then the other: the lines that end at a square, and those that start there.
        self.lines_to = Memo[Square, Memo[Square, int]](lambda at: Memo(partial(self._line, to=at)))
        self.lines_from = Memo[Square, Memo[Square, int]](lambda at: Memo(partial(self._line, at)))
        self.beside = Memo(board.beside)
        self._least_costs = Memo[Square, Memo[Square, int]](
            lambda at: Memo(partial(least_cost, at))
        )
        self._spots: dict[object, list[list[Spot]]] = {}
        self._costs: dict[object, Costs] = {}

    def spots(
        self, field: Field, mover: Combatant, foes: Iterable[Combatant], kinds: tuple[Kind, ...]
    ) -> list[list[Spot]]:
        """For each kind of move, where it leads that no earlier one does, safest and nearest first.
        Some may have a friend on them."""
        most, least = max(kinds).most, self._least_costs[mover.square]
        # One that is any further away can neither bar a step nor snap at one.
        near = [foe for foe in foes if least[foe.square] <= most + 1]
        key = (mover.at, kinds, *sorted([(foe.square, may_snap(foe)) for foe in near]))
        if (found := self._spots.get(key)) is None:
            cast = {one.id: one for one in (mover, *near)}
            field = Field(replace(field.fight, combatants=cast), field.sides)
            found = [[] for _ in kinds]
            for route in islice(field.routes(mover, most), 1, _SPOTS):
                stages = field.snapping(mover, route) if route.snaps else ()
                leaves = tuple([foe.square for _, left in stages for foe in left] if stages else ())
                for spots, (allowed, run, acts) in zip(found, kinds, strict=True):
                    if route.cost <= allowed:
                        spots.append(Spot(route.square, route, run, acts, leaves))
                        break
            self._budget.steps += (size := sum(map(len, found)))
            self._make_room(size)
            self._spots[key] = found
        return found

    def costs(self, goals: list[Square], blocked: frozenset[Square] = frozenset()) -> Costs:
        if (found := self._costs.get(key := (frozenset(goals), blocked))) is None:
            self._make_room(self.board.width * self.board.height)
            search = routes(self.board, goals, FAR, blocked, backward=True)
            found = self._costs[key] = Costs(search, self._budget)
        return found

    def _line(self, start: Square, to: Square) -> int:
        self._budget.steps += (inches := distance(start, to))
        self._make_room(1)
        touches = inches <= 2 and self.board.in_contact(start, to)
        return inches * INCH + _BITS[sight(self.board, start, to)] + CONTACT * touches

    def _make_room(self, squares: int) -> None:
        self._size += squares
        if self._size > _REMEMBERED:
            self._size = squares
            for memory in (
                self._spots,
                self._costs,
                self.lines_to,
                self.lines_from,
                self._least_costs,
            ):
                memory.clear()
