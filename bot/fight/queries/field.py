"""A fight's map with everyone on it: where a combatant can go, and what it can hit from there."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, islice, pairwise
from operator import attrgetter, itemgetter

from bot.fight.copying import replace
from bot.fight.games import game_of
from bot.fight.games.game import CHARGE, COVER, RANGE, Game, WeaponKind
from bot.fight.games.turns import MOVE as MOVE
from bot.fight.games.turns import Action
from bot.fight.queries.sides import Sides
from bot.fight.state import Combatant, Fight, Objective
from bot.notation.weapons import Weapon
from bot.rules.board import BANDS, Range, Square, around_on, distance
from bot.rules.paths import FAR, STRAIGHT, Route, inches, routes
from bot.rules.sight import Sight, sight

NO_SIGHT, OUT_OF_RANGE, OUT_OF_CONTACT = "no sight", "out of range", "out of contact"
_DIAGONAL_CONTACT = 2  # inches, rounded up
_SIDESTEP = 2 * STRAIGHT  # going round enemies for no more than this is not worth a word


def walk_and_run(game: Game) -> list[tuple[str, Action]]:
    """Its usual move and then, if it has one, its run."""
    return list(game.turns.moves.items())[:2]


def allowance(mover: Combatant, action: Action) -> int:
    """What the move may cost, in half inches."""
    return STRAIGHT * (action.distance(mover) if action.distance else 0)


def band_of(game: Game, gun: Weapon, inches: int) -> Range | None:
    """None if that is out of range."""
    passed = bisect_left(gun.ranges or game.gun_ranges, inches)
    return BANDS[passed] if passed < len(BANDS) else None


def may_snap(enemy: Combatant) -> bool:
    """One that is hidden is taken to be armed, so that no route gives its weapons away."""
    armed = "melee" in map(attrgetter("kind"), enemy.weapons)
    return armed or enemy.hidden or enemy.mount_attacks


@dataclass(frozen=True, slots=True, kw_only=True)
class Measure:
    """What the map says of an attack. `barred` is why it can't be made, if it can't."""

    inches: int
    kind: WeaponKind
    range: Range | None = None
    cover: bool = False
    charge: bool = False
    barred: str = ""


class Field:
    """For one state of a fight that has a map. A view will do."""

    def __init__(self, fight: Fight, sides: Sides | None = None) -> None:
        assert fight.map
        self.fight, self.board, self.game = fight, fight.map.board, game_of(fight.game)
        self.sides = sides or Sides(fight)
        self.standing = {c.square: c for c in fight.combatants.values() if not c.down}
        self._contacts_by_id: dict[int, dict[Square, list[Square]]] = {}
        self._chargeable: dict[tuple[int, Square], set[int]] = {}

    def foes(self, combatant: Combatant) -> list[Combatant]:
        """Those standing, nearest first."""
        (x, y), keys = combatant.square, self.sides.keys
        side = keys.get(combatant.id, "")
        foes = [
            ((at.x - x) ** 2 + (at.y - y) ** 2, place, c)
            for place, (at, c) in enumerate(self.standing.items())
            if keys.get(c.id) != side
        ]
        return [foe for _, _, foe in sorted(foes)]

    def touching(self, combatant: Combatant, square: Square) -> list[Combatant]:
        """The enemies that it would be in contact with on this square."""
        near = self.standing.keys() & around_on(self.board)[square]
        found = (self.standing[at] for at in sorted(near, key=itemgetter(1, 0)))
        return [c for c in found if not self.sides.together(c, combatant)] if near else []

    def is_free(self, square: Square, mover: Combatant) -> bool:
        return self.standing.get(square, mover).id == mover.id

    def can_work(self, combatant: Combatant, objective: Objective) -> bool:
        """An objective with no place can be worked from anywhere."""
        return objective.at is None or self.is_at(combatant.square, objective.at)

    def is_at(self, square: Square, goal: Square) -> bool:
        """On it, or in contact with it."""
        return square == goal or self.board.in_contact(square, goal)

    # Moving

    def pace(self, mover: Combatant) -> int:
        """The inches of its usual move."""
        return self._walk(mover) // STRAIGHT

    def reachable(
        self, mover: Combatant, most: int = FAR, *, direct: bool = False
    ) -> Iterator[Route]:
        """To each square that it could end on, cheapest first, beginning with its own. These say
        where it can go. `routes` says how it goes there."""
        found = routes(self.board, [mover.square], most, self._blocked(mover), direct=direct)
        return (route for route in found if not route.cost or self.is_free(route.square, mover))

    def routes(self, mover: Combatant, most: int, *, direct: bool = False) -> Iterator[Route]:
        """To the same squares, each drawing as few Snap Attacks as it can, fewest first."""
        blocked, snaps = self._blocked(mover), self.game.snap_attacks
        near = most // STRAIGHT + _DIAGONAL_CONTACT
        armed = [
            at
            for at, foe in self.standing.items()
            if snaps and at in blocked and distance(mover.square, at) <= near and may_snap(foe)
        ]
        found = routes(self.board, [mover.square], most, blocked, armed=armed, direct=direct)
        return (route for route in found if not route.cost or self.is_free(route.square, mover))

    def route(self, mover: Combatant, ends: Collection[Square], most: int) -> Route:
        """The best to any of these squares, one of which must be in reach."""
        return next(route for route in self.routes(mover, most) if route.square in ends)

    def charge_routes(self, mover: Combatant) -> Iterator[Route]:
        return self.routes(mover, self._walk(mover), direct=True)

    def can_charge(self, mover: Combatant, foe: Combatant) -> bool:
        near = distance(mover.square, foe.square) <= self.pace(mover) + _DIAGONAL_CONTACT
        if not (near and CHARGE in self.game.modifiers):
            return False
        if (key := (mover.id, mover.square)) not in self._chargeable:
            found = self.reachable(mover, self._walk(mover), direct=True)
            self._chargeable[key] = {c.id for route in found for c in self.charged_by(mover, route)}
        return foe.id in self._chargeable[key]

    def charge_at(self, mover: Combatant, foe: Combatant) -> Route | None:
        """The best charge at this enemy that its usual move can make."""
        near = distance(mover.square, foe.square) <= self.pace(mover) + _DIAGONAL_CONTACT
        if not (near and self.would_charge(mover, foe)):
            return None
        ends = self.board.beside(foe.square)
        return next((route for route in self.charge_routes(mover) if route.square in ends), None)

    def charged_by(self, mover: Combatant, route: Route) -> list[Combatant]:
        """The enemies that this move would charge: seen from its start, and newly in contact."""
        touching = self.touching(mover, route.square) if route.direct else ()
        return [foe for foe in touching if self.would_charge(mover, foe)]

    def would_charge(self, mover: Combatant, foe: Combatant) -> bool:
        """Whether a direct route into contact with it is a charge."""
        here, there = mover.square, foe.square
        if CHARGE not in self.game.modifiers or self.board.in_contact(here, there):
            return False
        return sight(self.board, here, there) is not Sight.NONE

    def snapping(self, mover: Combatant, route: Route) -> Iterator[tuple[Route, list[Combatant]]]:
        """Each stage of this move from which it steps out of contact, and the enemies that then
        get their Snap Attack. None gets two."""
        if not self.game.snap_attacks:
            return
        contacts = self._contacts(mover)
        left: set[Square] = set()
        for stage, after in pairwise(route.stages):
            if touched := contacts.get(stage.square):
                still = contacts.get(after.square, ())
                if foes := [at for at in touched if at not in left and at not in still]:
                    left.update(foes)
                    yield stage, [self.standing[at] for at in foes]

    def _contacts(self, mover: Combatant) -> dict[Square, list[Square]]:
        """By square, those of its enemies that are in contact with it, row by row."""
        if (contacts := self._contacts_by_id.get(mover.id)) is None:
            contacts = self._contacts_by_id[mover.id] = {}
            around = around_on(self.board)
            for foe in sorted(self._blocked(mover), key=itemgetter(1, 0)):
                for square in around[foe]:
                    contacts.setdefault(square, []).append(foe)
        return contacts

    def stop_by(self, mover: Combatant, route: Route, most: int = FAR) -> Route:
        """As much of a route as costs at `most` so much, and ends on a free square."""
        while route.before and (route.cost > most or not self.is_free(route.square, mover)):
            route = route.before
        return route

    def after(self, mover: Combatant, route: Route) -> Combatant:
        """The mover as this move would leave it."""
        charged = tuple(foe.id for foe in self.charged_by(mover, route))
        return replace(mover, at=route.square, trail=route.path, charged=charged, pinned=True)

    def toward(self, mover: Combatant, goal: Square, most: int) -> Route:
        """The best move into contact with a square, or else the one that leaves least to go."""
        reach = {route.square for route in self.reachable(mover, most)}
        for _, nearest in groupby(self.routes_back(mover, [goal], reach), lambda back: back.cost):
            return self.route(mover, {back.square for back in nearest}, most)
        least = min(distance(square, goal) for square in reach)
        return self.route(mover, {at for at in reach if distance(at, goal) == least}, most)

    def hindrance(self, mover: Combatant, goal: Combatant | Objective) -> str:
        """A sentence on what keeps it from going straight to the goal, if anything does."""
        assert goal.at
        ends, name = self.board.beside(goal.at), goal.name

        def cost(blocked: Collection[Square]) -> int | None:
            found = routes(self.board, [mover.square], FAR, blocked)
            return next((route.cost for route in found if route.square in ends), None)

        if (clear := cost(())) is None:
            return f"The way to {name} is blocked by walls or gaps."
        if (around := cost(self._blocked(mover))) is None:
            return f"The way to {name} is blocked by enemies."
        if around > clear + _SIDESTEP:
            return (
                f"The short way to {name} is blocked by enemies. Going round is {inches(around)}."
            )
        return ""

    def routes_back(
        self, mover: Combatant, goals: list[Square], squares: Collection[Square]
    ) -> Iterator[Route]:
        """What is left to go from each of these squares to the nearest goal, least first. That is
        into contact and around the enemy if there is a way, and else up to whoever bars it."""
        beside = [at for goal in goals for at in self.board.beside(goal) if self.is_free(at, mover)]
        for starts, blocked in ((beside, self._blocked(mover)), (goals, set())):
            every = routes(self.board, starts, FAR, blocked, backward=True)
            found = islice((route for route in every if route.square in squares), len(squares))
            if first := next(found, None):
                return chain([first], found)
        return iter(())

    def _blocked(self, mover: Combatant) -> set[Square]:
        side = (keys := self.sides.keys).get(mover.id, "")
        return {at for at, c in self.standing.items() if keys.get(c.id) != side}

    def _walk(self, mover: Combatant) -> int:
        return allowance(mover, self._usual_move)

    @cached_property
    def _usual_move(self) -> Action:
        return walk_and_run(self.game)[0][1]

    # Attacking

    def furthest(self, attacker: Combatant, weapon: Weapon) -> int:
        """No target further away than this could be hit, even with a charge."""
        if weapon.kind == "melee":
            return self.pace(attacker) + _DIAGONAL_CONTACT
        ends = weapon.ranges or self.game.gun_ranges
        return ends[-1] if len(ends) == len(BANDS) else FAR

    def measure(
        self, attacker: Combatant, target: Combatant, weapon: Weapon | None, *, may_move: bool
    ) -> Measure:
        """If it `may_move`, a melee attack charges on the way. With no weapon, as for a hidden
        attacker, only the distance and the sight are measured."""
        here, there = attacker.square, target.square
        inches = distance(here, there)
        if weapon and weapon.kind == "melee":
            if self.is_at(here, there):
                return Measure(inches=inches, kind="melee", charge=target.id in attacker.charged)
            charges = may_move and self.can_charge(attacker, target)
            barred = "" if charges else OUT_OF_CONTACT
            return Measure(inches=inches, kind="melee", charge=charges, barred=barred)
        seen, band, barred = sight(self.board, here, there), None, ""
        if weapon:
            band = band_of(self.game, weapon, inches)
            barred = "" if band else OUT_OF_RANGE
            band = band or "long" if RANGE in self.game.modifiers else None
        return Measure(
            inches=inches,
            kind="gun",
            range=band,
            cover=seen is not Sight.CLEAR and COVER in self.game.modifiers,
            barred=NO_SIGHT if seen is Sight.NONE else barred,
        )
