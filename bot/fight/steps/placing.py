"""Keeping the map true after every request: everyone has a square, and contacts follow from it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import atan2
from statistics import fmean

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.events import Placed, Spot
from bot.fight.queries.field import Field
from bot.fight.queries.sides import Sides
from bot.fight.state import Combatant, Fight, Map
from bot.fight.steps.change import Change
from bot.rules.board import ZONES, Board, Square
from bot.rules.paths import routes


def must_have_map(fight: Fight) -> Map:
    if fight.map is None or fight.over:
        raise UserError("There is no map in this channel's fight. This brings one:", "/map new")
    return fight.map


def settle(change: Change, before: Fight) -> None:
    fight = change.fight
    if fight.map is None or fight.over:
        return
    if fight.map is before.map and _layout(fight) == _layout(before):
        return
    sides, cast = Sides(fight), list(fight.combatants.values())
    # Who is on whose side is not known until all have joined, so the line-up is drawn anew.
    if not fight.round and sides.keys != Sides(before).keys:
        cast = [_unplaced(c, sides, before) for c in cast]
    cast = _placed(fight.map.board, cast, Sides(fight, cast), before)
    tell_placed(change, (c for c in cast if c.at != fight.combatants[c.id].at))
    field = Field(replace(fight, combatants={c.id: c for c in cast}), sides)
    for index, combatant in enumerate(cast):
        foes = [] if combatant.down else field.touching(combatant, combatant.square)
        if (contacts := tuple(foe.id for foe in foes)) != combatant.contacts:
            cast[index] = replace(combatant, contacts=contacts)
    if changed := [c for c in cast if c != fight.combatants[c.id]]:
        change.put(*changed)


def tell_placed(change: Change, cast: Iterable[Combatant], *, by_hand: bool = False) -> None:
    """Of those that have a square, if any has."""
    if spots := tuple(Spot(c.who, c.at) for c in cast if c.at):
        change.tell(Placed(by_hand=by_hand, spots=spots))


def free_squares(board: Board, near: Sequence[Square], taken: set[Square]) -> Iterator[Square]:
    """These squares and then the nearest others, each added to `taken`. Refuses past the last."""
    spreading = (route.square for route in routes(board, near))
    for square in chain(near, spreading):
        if square not in taken:
            taken.add(square)
            yield square
    raise UserError(
        f"The map has no room for everyone near {near[0]}. Use a bigger or more open one.",
        "/map new size:24x18",
    )


def _unplaced(combatant: Combatant, sides: Sides, before: Fight) -> Combatant:
    """One that stays on a named side keeps its zone."""
    was, name = before.combatants.get(combatant.id), sides.name(combatant)
    stays = name is not None and was is not None and was.side == combatant.side
    at = combatant.at if combatant.pinned else None
    return replace(combatant, at=at, zone=combatant.zone if stays else None)


def _layout(fight: Fight) -> list[object]:
    cast = fight.combatants.values()
    return [(c.id, c.at, c.down, c.side, c.owner, c.ai, c.entry) for c in cast] + [
        bool(fight.objectives)
    ]


def _placed(board: Board, cast: list[Combatant], sides: Sides, before: Fight) -> list[Combatant]:
    """With a square for each newcomer, and for each that was healed under another."""
    taken: set[Square] = set()
    placed = {c.id: c for c in cast}
    risen = {c.id for c in before.combatants.values() if c.down}
    for one in sorted((c for c in cast if c.at and not c.down), key=lambda c: c.id in risen):
        if one.square in taken:
            others = {c.square for c in placed.values() if c.at and not c.down}
            one = placed[one.id] = replace(one, at=next(free_squares(board, [one.square], others)))
        taken.add(one.square)
    homes = _homes(board) if any(c.at is None for c in cast) else []
    free: dict[int, Iterator[Square]] = {}
    posts = before.mission.posts if before.mission and before.vacant else {}
    for one in list(placed.values()):
        if (zone := sides.numbers[one.id]) != one.zone:
            placed[one.id] = one = replace(one, zone=zone)
        if one.at is None:
            if zone not in free:
                kept = list(filter(board.can_stand, posts.get(one.side or "", ())))
                free[zone] = free_squares(board, kept or _home(homes, zone), taken)
            square = next(free[zone])
            placed[one.id] = replace(one, at=square, post=square, began=None)
    return list(placed.values())


def _homes(board: Board) -> list[list[Square]]:
    """The zones and then the edges that no zone is nearest to, each from its middle outward.
    The last is the whole rim, in order round the board."""
    ground = [square for square in board.squares() if board.can_stand(square)]
    zones = [zone for letter in ZONES if (zone := list(board.squares(letter)))]

    def depths(x: float, y: float) -> list[float]:
        return [x, board.width - 1 - x, y, board.height - 1 - y]

    used = {(d := depths(*_middle(zone))).index(min(d)) for zone in zones}
    least = [min(column) for column in zip(*(depths(*square) for square in ground), strict=True)]
    edges = [[s for s in ground if depths(*s)[edge] == least[edge]] for edge in range(4)]
    rim = sorted(
        {*chain(*edges)}, key=lambda s: (atan2(s.y - board.height / 2, s.x - board.width / 2), s)
    )
    free_edges = (squares for edge, squares in enumerate(edges) if edge not in used)
    return [*map(_from_the_middle, chain(zones, free_edges)), rim]


def _home(homes: list[list[Square]], zone: int) -> list[Square]:
    """Sides beyond the zones and edges go round the rim by the golden angle, which spreads them."""
    *named, rim = homes
    if zone < len(named):
        return named[zone]
    return [rim[int((0.1 + 0.382 * (zone - len(named))) % 1 * len(rim))]]


def _middle(squares: Iterable[Square]) -> tuple[float, float]:
    xs, ys = zip(*squares, strict=True)
    return fmean(xs), fmean(ys)


def _from_the_middle(squares: list[Square]) -> list[Square]:
    x, y = _middle(squares)
    return sorted(squares, key=lambda square: (square.x - x) ** 2 + (square.y - y) ** 2)
