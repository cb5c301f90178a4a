"""A fight's map with everyone on it: where a combatant can go, and what it can hit from there."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, islice

from bot.encounter.games import GAMES, offers
from bot.encounter.games.declarations import CHARGE, COVER, RANGE, Ability, WeaponKind
from bot.encounter.games.game import Deed, Game
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant, Fight, Objective
from bot.notation.weapons import Weapon
from bot.rules.board import Square, distance
from bot.rules.paths import FAR, STRAIGHT, Way, ways
from bot.rules.pool import Range
from bot.rules.sight import Sight, sight

MOVE = "move"

NO_SIGHT, OUT_OF_RANGE, OUT_OF_CONTACT = "no sight", "out of range", "out of contact"
_BANDS: tuple[Range, ...] = ("short", "medium", "long")
_DIAGONAL_CONTACT = 2  # inches, rounded up
_FREE_MOVE = Deed(slot="", verb="moves", distance=lambda move: move)


def moves_of(game: Game) -> dict[str, Deed]:
    """Its deeds that have a distance or, with none, a free move."""
    return {name: deed for name, deed in game.deeds.items() if deed.distance} or {MOVE: _FREE_MOVE}


def walk_and_run(game: Game) -> list[tuple[str, Deed]]:
    """Its usual move and then, if it has one, its run."""
    return list(moves_of(game).items())[:2]


def allowance(mover: Combatant, deed: Deed) -> int:
    """What the move may cost, in half inches."""
    return STRAIGHT * (deed.distance(mover.speed) if deed.distance else 0)


def band_of(game: Game, gun: Weapon, inches: int) -> Range | None:
    """None if that is out of range."""
    passed = bisect_left(gun.ranges or game.gun_ranges, inches)
    return _BANDS[passed] if passed < len(_BANDS) else None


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
        self.fight, self.board, self.game = fight, fight.map.board, GAMES[fight.game]
        self.sides = sides or Sides(fight)
        self._charges: dict[tuple[int, Square], dict[int, Way]] = {}

    @cached_property
    def standing(self) -> dict[Square, Combatant]:
        return {c.square: c for c in self.fight.combatants.values() if not c.down}

    def foes(self, combatant: Combatant) -> list[Combatant]:
        """Those standing, nearest first."""
        here = combatant.square
        foes = (c for c in self.standing.values() if not self.sides.together(c, combatant))
        return sorted(foes, key=lambda c: (c.square.x - here.x) ** 2 + (c.square.y - here.y) ** 2)

    def touching(self, combatant: Combatant, square: Square) -> list[Combatant]:
        """The enemies that it would be in contact with on this square."""
        around = ((square.x + dx, square.y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        near = (self.standing[Square(*at)] for at in around if at in self.standing)
        foes = (c for c in near if not self.sides.together(c, combatant))
        return [c for c in foes if self.board.in_contact(square, c.square)]

    def is_free(self, square: Square, mover: Combatant) -> bool:
        return self.standing.get(square, mover).id == mover.id

    def can_work(self, combatant: Combatant, objective: Objective) -> bool:
        """An objective with no place can be worked from anywhere."""
        return objective.at is None or self.is_at(combatant.square, objective.at)

    def is_at(self, square: Square, goal: Square) -> bool:
        """On it, or in contact with it."""
        return square == goal or self.board.in_contact(square, goal)

    # Moving

    def ways(self, mover: Combatant, most: int = FAR, *, direct: bool = False) -> Iterator[Way]:
        """To each square that it could end on, cheapest first, beginning with its own."""
        found = ways(self.board, [mover.square], most, self._blocked(mover), direct=direct)
        return (way for way in found if not way.cost or self.is_free(way.square, mover))

    def charges(self, mover: Combatant) -> dict[int, Way]:
        """The cheapest charge at each enemy that its usual move can charge, by the enemy's id."""
        if (key := (mover.id, mover.square)) not in self._charges:
            found = self._charges[key] = {}
            _, walk = walk_and_run(self.game)[0]
            for way in self.ways(mover, allowance(mover, walk), direct=True):
                for foe in self.charged_by(mover, way):
                    found.setdefault(foe.id, way)
        return self._charges[key]

    def charge_at(self, mover: Combatant, foe: Combatant) -> Way | None:
        near = distance(mover.square, foe.square) <= mover.speed + _DIAGONAL_CONTACT
        return self.charges(mover).get(foe.id) if near else None

    def charged_by(self, mover: Combatant, way: Way) -> list[Combatant]:
        """The enemies that this move would charge: seen from its start, and newly in contact."""
        met = self.touching(mover, way.square) if way.direct else []
        return [
            foe
            for foe in met
            if offers(self.game, CHARGE.key)
            and not self.board.in_contact(mover.square, foe.square)
            and sight(self.board, mover.square, foe.square) is not Sight.NONE
        ]

    def snapping(self, mover: Combatant, way: Way) -> list[Combatant]:
        """The enemies that this move would give a Snap Attack."""
        if not offers(self.game, Ability.SNAP_ATTACKS):
            return []
        foes = self.touching(mover, mover.square)
        return [foe for foe in foes if not self.board.in_contact(way.square, foe.square)]

    def after(self, mover: Combatant, way: Way) -> Combatant:
        """The mover as this move would leave it."""
        charged = tuple(foe.id for foe in self.charged_by(mover, way))
        return replace(mover, at=way.square, trail=way.path, charged=charged, pinned=True)

    def toward(self, mover: Combatant, goal: Square, most: int) -> Way:
        """The cheapest move into contact with a square, or else the one that leaves least to go."""
        reach = {way.square: way for way in self.ways(mover, most)}
        by_cost = groupby(self.ways_back(mover, [goal], reach), lambda back: back.cost)
        for _, nearest in by_cost:
            return min((reach[back.square] for back in nearest), key=lambda way: way.cost)
        return min(reach.values(), key=lambda way: distance(way.square, goal))

    def ways_back(
        self, mover: Combatant, goals: list[Square], squares: Collection[Square]
    ) -> Iterator[Way]:
        """What is left to go from each of these squares to the nearest goal, least first. That is
        into contact and around the enemy if there is a way, and else up to whoever bars it."""
        beside = [at for goal in goals for at in self.board.beside(goal) if self.is_free(at, mover)]
        for starts, blocked in ((beside, self._blocked(mover)), (goals, set())):
            every = ways(self.board, starts, FAR, blocked, backward=True)
            found = islice((way for way in every if way.square in squares), len(squares))
            if first := next(found, None):
                return chain([first], found)
        return iter(())

    def _blocked(self, mover: Combatant) -> set[Square]:
        return {at for at, c in self.standing.items() if not self.sides.together(c, mover)}

    # Attacking

    def furthest(self, attacker: Combatant, weapon: Weapon) -> int:
        """No target further away than this could be hit, even with a charge."""
        if weapon.kind == "melee":
            return attacker.speed + _DIAGONAL_CONTACT
        ends = weapon.ranges or self.game.gun_ranges
        return ends[-1] if len(ends) == len(_BANDS) else FAR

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
            charges = may_move and self.charge_at(attacker, target) is not None
            barred = "" if charges else OUT_OF_CONTACT
            return Measure(inches=inches, kind="melee", charge=charges, barred=barred)
        seen, band, barred = sight(self.board, here, there), None, ""
        if weapon:
            band = band_of(self.game, weapon, inches)
            barred = "" if band else OUT_OF_RANGE
            band = band or "long" if offers(self.game, RANGE.key) else None
        return Measure(
            inches=inches,
            kind="gun",
            range=band,
            cover=seen is not Sight.CLEAR and offers(self.game, COVER.key),
            barred=NO_SIGHT if seen is Sight.NONE else barred,
        )
