"""What one combatant could do with its turn: where it can go, and what it would deal and draw."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bot.fight.games.turns import ATTACK
from bot.fight.programs._judge import Angle, Judge
from bot.fight.programs.budget import Budget
from bot.fight.queries.field import MOVE, Field, allowance, band_of, walk_and_run
from bot.fight.queries.view import view_of
from bot.fight.queries.weapons import arsenal, snap_weapon
from bot.fight.state import Combatant, Fight, Objective
from bot.notation.programs import program_in
from bot.notation.weapons import Weapon
from bot.rules.board import Square, distance
from bot.rules.paths import DIAGONAL, FAR, Route, routes
from bot.rules.sight import Sight, sight

# These bound the work for a fast mover in a crowd.
_FOES, _SPOTS = 6, 250
_UNSEEN = 0.7  # how likely a foe that has no shot now is to move and get one


class Spot(NamedTuple):
    """A square that it could end its move on. It `acts` if it has its main action when there."""

    route: Route
    run: bool
    acts: bool

    @property
    def square(self) -> Square:
        return self.route.square


class Strike(NamedTuple):
    worth: float
    weapon: Weapon
    target: Combatant
    aim: bool


class Outlook:
    """It knows only what the combatant's owner could see."""

    def __init__(self, fight: Fight, id_: int, judge: Judge, budget: Budget) -> None:
        self._budget, self.thinks = budget, budget.allows_thought()
        self.field = Field(known := _as_known(fight, fight.combatants[id_]))
        self.game, self.board, self.me = self.field.game, self.field.board, known.combatants[id_]
        self.round, self._worth = fight.round, judge.worth
        self.may_act = self.game.turns.ready(self.me, ATTACK)
        self.here = Spot(Route(self.me.square, 0, True, None), False, self.may_act)
        # A bare name can't be attacked.
        self.foes = [foe for foe in self.field.foes(self.me) if not self.game.lacks(foe)]
        self._picks = self.thinks and program_in(self.me.program) == "tactician"
        _, *runs = (name for name, _ in walk_and_run(self.game))
        self._running = self.game.turns.after(self.me, runs[0], self.round) if runs else self.me
        self.weapons = [w for w in arsenal(self.me) if w.name not in self.me.empty]
        # A move and AIM never go together, though the rules set an AI no limit.
        aim = self.game.aim
        self._aimed = aim in self.me.spent
        self.may_aim = bool(aim and not self.me.trail and self.game.turns.ready(self.me, aim))
        self._sights: dict[tuple[Square, Square], Sight] = {}

    @cached_property
    def spots(self) -> list[Spot]:
        """Its own square, and then the others, safest and nearest first. It runs where that costs
        nothing."""
        moves = [] if self.me.trail or self._aimed else walk_and_run(self.game)
        kinds = [
            (allowance(self.me, action), bool(run), self._acts_after(name))
            for run, (name, action) in enumerate(moves)
            if name == MOVE or self.game.turns.ready(self.me, name)
        ]
        kinds.sort(key=lambda kind: (not kind[2], not kind[1]))
        most = max((kind[0] for kind in kinds), default=0)
        found = islice(self.field.routes(self.me, most), 1, _SPOTS)
        return [
            self.here,
            *(Spot(route, *next(k[1:] for k in kinds if route.cost <= k[0])) for route in found),
        ]

    @cached_property
    def goals(self) -> list[Objective]:
        return self.field.sides.open_objectives(self.me)

    @cached_property
    def _in_view(self) -> list[Combatant]:
        """The nearest foes that it sees from where it is, however many nearer ones it doesn't."""
        foes = self.foes if self.thinks else self.foes[:_FOES]
        seen = (f for f in foes if self.sight(self.me.square, f.square) is not Sight.NONE)
        return list(islice(seen, _FOES))

    def goal_at(self, square: Square) -> Objective | None:
        near = (o for o in self.goals if o.at is None or self.field.is_at(square, o.at))
        return next(near, None)

    def sight(self, shooter: Square, target: Square) -> Sight:
        if (seen := self._sights.get((shooter, target))) is None:
            self._budget.steps += distance(shooter, target)
            seen = self._sights[shooter, target] = sight(self.board, shooter, target)
        return seen

    def strike(self, spot: Spot, *, aim: bool = False, guns: bool = False) -> Strike | None:
        """The best attack from there, if it could make one. Only a tactician picks its target:
        the others take the nearest that they can hit."""
        best, foes = None, self._in_view if spot is self.here else self.foes[:_FOES]
        foes = list(foes) if spot.acts else []
        if not self._picks:
            foes.sort(key=lambda foe: distance(spot.square, foe.square))
        for foe in foes:
            if best and not self._picks:
                break
            for weapon in self.weapons:
                self._budget.steps += next(iter(weapon.stats.values()), 0)
                aims = aim and self.may_aim and spot is self.here and weapon.kind != "melee"
                if (guns and weapon.kind == "melee") or not (
                    angle := self._angle(spot, foe, weapon, aims)
                ):
                    continue
                worth = self._worth(self.me, foe, weapon, angle)
                if worth >= 0 and (best is None or worth > best.worth):
                    best = Strike(worth, weapon, foe, aims)
        return best

    def danger(self, spot: Spot) -> float:
        """What the nearest foes could do to it there, in their next turns."""
        return sum(self._threat(foe, spot) for foe in self.foes[:_FOES])

    def snaps(self, spot: Spot) -> float:
        """What the Snap Attacks on the way there would cost."""
        stages = self.field.snapping(self.me, spot.route) if spot.route.snaps else ()
        foes = (foe for _, left in stages for foe in left)
        armed = ((foe, weapon) for foe in foes if (weapon := snap_weapon(foe)))
        return sum(max(0, self._worth(foe, self.me, weapon, Angle())) for foe, weapon in armed)

    def gap(self, spot: Spot) -> int:
        return min((distance(spot.square, foe.square) for foe in self.foes[:_FOES]), default=0)

    def to_go(self, goals: list[Square]) -> Callable[[Spot], int]:
        """For each spot, the cost of the rest of the way into contact with the nearest goal."""
        self._budget.steps += self.board.width * self.board.height
        back = self.field.routes_back(self.me, goals, {spot.square for spot in self.spots})
        costs = {route.square: route.cost for route in back} or self._to_a_shot()
        return lambda spot: costs.get(spot.square, FAR)

    def _to_a_shot(self) -> dict[Square, int]:
        """With no way to any foe, the goal is the nearest square from which it can fire."""
        anywhere = self.field.reachable(self.me) if self.thinks else ()
        far = (Spot(route, False, True) for route in anywhere)
        firing = next((s for s in far if self.strike(s, guns=True)), None)
        if firing is None:
            return {spot.square: spot.route.cost for spot in self.spots}
        back = routes(self.board, [firing.square], firing.route.cost + 2 * DIAGONAL, backward=True)
        return {route.square: route.cost for route in back}

    def _acts_after(self, move: str) -> bool:
        after = self.me if move == MOVE else replace(self.me, spent=(*self.me.spent, move))
        return self.may_act and self.game.turns.ready(after, ATTACK)

    def _angle(self, spot: Spot, foe: Combatant, weapon: Weapon, aims: bool) -> Angle | None:
        here, there = spot.square, foe.square
        if weapon.kind == "melee":
            if not self.board.in_contact(here, there):
                return None
            charged = self.field.charged_by(self.me, spot.route) if spot.route.cost else ()
            return Angle(charge=foe.id in self.me.charged or foe in charged)
        band = band_of(self.game, weapon, distance(here, there))
        if band is None or (seen := self.sight(here, there)) is Sight.NONE:
            return None
        return Angle(band, seen is Sight.COVER, aim=aims)

    def _threat(self, foe: Combatant, spot: Spot) -> float:
        square, me = spot.square, self._running if spot.run else self.me
        inches, seen, threat = distance(foe.square, square), self.sight(foe.square, square), 0.0
        for weapon in arsenal(foe):
            self._budget.steps += next(iter(weapon.stats.values()), 0)
            if weapon.kind == "melee":
                angle = Angle(charge=inches > 2) if inches <= foe.speed + 1 else None
            else:
                band = band_of(self.game, weapon, max(1, inches - foe.speed // 2))
                loaded = weapon.name not in foe.empty
                angle = Angle(band, seen is not Sight.CLEAR) if band and loaded else None
            if angle:
                threat = max(threat, self._worth(foe, me, weapon, angle))
        return threat * (_UNSEEN if seen is Sight.NONE else 1)


def _as_known(fight: Fight, me: Combatant) -> Fight:
    """A foe that is hidden from its owner is taken to be ordinary, and armed as it is itself."""
    if not any(c.hidden for c in fight.combatants.values()):
        return fight
    view = view_of(fight, me.owner)
    usual = {stat.key: stat.sample for stat in view.game.stats.values() if stat.required}
    cast = {
        id_: fight.combatants[id_]
        if c.owner == me.owner or not c.veil
        else replace(c, stats=usual, weapons=me.weapons)
        for id_, c in view.fight.combatants.items()
    }
    return replace(fight, combatants=cast)
