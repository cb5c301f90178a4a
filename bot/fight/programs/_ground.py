"""What the programs remember of a board: its lines of sight, and the ways across it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from bot.fight.copying import replace
from bot.fight.programs.budget import Budget
from bot.fight.queries.field import Field, may_snap
from bot.fight.state import Combatant
from bot.rules.board import Board, Square, distance
from bot.rules.memo import Memo
from bot.rules.paths import FAR, STRAIGHT, Route, routes
from bot.rules.sight import Sight, sight

_K = TypeVar("_K")
_V = TypeVar("_V")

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


class Reach(NamedTuple):
    """Where one kind of move leads, safest and nearest first."""

    spots: list[Spot]
    squares: list[Square]
    every: frozenset[Square]
    leaves: frozenset[Square]


def pick(table: Mapping[_K, _V], keys: Sequence[_K]) -> Sequence[_V]:
    return itemgetter(*keys)(table) if len(keys) > 1 else [table[key] for key in keys]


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


def _standing_still(key: tuple[Square, bool]) -> Spot:
    square, acts = key
    return Spot(square, Route(square, 0, True, None), False, acts)


class Ground:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board, self._budget, self._size = board, budget, 0
        # By one end and then the other: the lines that end at a square, and those that start there.
        self.lines_to = Memo[Square, Memo[Square, int]](lambda at: Memo(partial(self._line, to=at)))
        self.lines_from = Memo[Square, Memo[Square, int]](lambda at: Memo(partial(self._line, at)))
        self.beside = Memo(board.beside)
        self.here = Memo[tuple[Square, bool], Spot](_standing_still)
        self._within = Memo(self._in_reach)
        self._reaches: dict[object, list[Reach]] = {}
        self._costs: dict[object, Costs] = {}

    def reaches(
        self, field: Field, mover: Combatant, foes: Iterable[Combatant], kinds: tuple[Kind, ...]
    ) -> list[Reach]:
        """For each kind of move, where it leads that no earlier one does. A friend may be there."""
        most = max(kinds).most
        within = self._within[mover.square, most]
        near = [foe for foe in foes if foe.at in within]
        key = (mover.at, kinds, *sorted([(foe.square, may_snap(foe)) for foe in near]))
        if (found := self._reaches.get(key)) is None:
            found = self._reaches[key] = self._search(field, mover, near, kinds)
        return found

    def _search(
        self, field: Field, mover: Combatant, foes: list[Combatant], kinds: tuple[Kind, ...]
    ) -> list[Reach]:
        cast = {one.id: one for one in (mover, *foes)}
        field = Field(replace(field.fight, combatants=cast), field.sides)
        left, found = list(islice(field.routes(mover, max(kinds).most), 1, _SPOTS)), []
        self._budget.steps += len(left)
        self._make_room(len(left))

        def leaves(route: Route) -> tuple[Square, ...]:
            return tuple([foe.square for _, foes in field.snapping(mover, route) for foe in foes])

        for most, run, acts in kinds:
            own, left = [r for r in left if r.cost <= most], [r for r in left if r.cost > most]
            spots = [Spot(r.square, r, run, acts, leaves(r) if r.snaps else ()) for r in own]
            squares = [route.square for route in own]
            snapping = frozenset([at for spot in spots for at in spot.leaves])
            found.append(Reach(spots, squares, frozenset(squares), snapping))
        return found

    def _in_reach(self, key: tuple[Square, int]) -> frozenset[Square]:
        """The squares from which a foe could bar a step or snap at one."""
        start, most = key
        found = list(islice(routes(self.board, [start], most), _SPOTS))
        self._budget.steps += len(found)
        self._make_room(len(found))
        if len(found) == _SPOTS:
            return self._everywhere
        passed = (self.beside[route.square] for route in found if route.cost + STRAIGHT <= most)
        return frozenset([route.square for route in found]).union(*passed)

    @cached_property
    def _everywhere(self) -> frozenset[Square]:
        return frozenset(self.board.squares())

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
                self._reaches,
                self._costs,
                self.lines_to,
                self.lines_from,
                self._within,
            ):
                memory.clear()
