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
_HEAVIEST = 100  # the most steps that weighing one weapon costs
_UNSEEN = 0.7  # how likely a foe that has no shot now is to move and get one

# On the scale of `Judge.worth`, where 1 is a sure kill.
WORKING, RELOADING = 0.8, 0.1
_CAUTION = 0.5
_RECKLESS_BY = 14  # the round; or two careful sides would never close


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
        self.round, self.judge, self._worth = fight.round, judge, judge.worth
        judge.work_for(budget)
        self.caution = _CAUTION * max(0, 1 - self.round / _RECKLESS_BY)
        self.may_act = self.game.turns.ready(self.me, ATTACK)
        self.here = Spot(Route(self.me.square, 0, True, None), False, self.may_act)
        # A bare name can't be attacked.
        self.foes = [foe for foe in self.field.foes(self.me) if not self.game.lacks(foe)]
        self._picks = self.thinks and program_in(self.me.program) == "tactician"
        self._moves = walk_and_run(self.game)
        self._moved = [self.me if name == MOVE else self.after(name) for name, _ in self._moves]
        self.weapons = [w for w in arsenal(self.me) if w.name not in self.me.empty]
        # An aim in place of a move goes with the attack.
        aim, actions = self.game.aim, self.game.actions
        self._aim = aim if aim and actions[aim].slot == self._moves[0][1].slot else None
        self.stances = [
            name
            for name, action in actions.items()
            if not (action.distance or action.objective or name == self._aim)
        ]
        self._sights: dict[tuple[Square, Square], Sight] = {}

    @cached_property
    def spots(self) -> list[Spot]:
        """Its own square, and then the others, safest and nearest first. It runs where that costs
        nothing, and gives up no attack for a run that only goes further."""
        ready = self.game.turns.ready
        kinds = [
            (most, run, self.may_act and ready(self._moved[run], ATTACK))
            for run, most in self._allowances(self.me)
        ]
        kinds.sort(key=lambda kind: (not kind[2], not kind[1]))
        most = max((kind[0] for kind in kinds), default=0)
        found = islice(self.field.routes(self.me, most), 1, _SPOTS)
        moves = (Spot(route, *next(k[1:] for k in kinds if route.cost <= k[0])) for route in found)
        spots = [self.here, *moves]
        walks = [spot for spot in spots if not self.is_a_dash(spot)]
        if len(walks) < len(spots) and self.thinks and not self.goals:
            return walks if any(map(self.strike, walks)) else spots
        return spots

    def is_a_dash(self, spot: Spot) -> bool:
        """Whether going there is a run that costs its attack, and gives nothing for that."""
        return spot.run and self.may_act and not (spot.acts or self._moves[1][1].gives)

    def reach(self, me: Combatant) -> int:
        """How far it could still move in this state."""
        return max((most for _, most in self._allowances(me)), default=0)

    def may_take(self, me: Combatant, action: str) -> bool:
        """It keeps to one in each slot, even where the rules set an AI no limit."""
        turns = self.game.turns
        return not turns.is_full(turns.every_action[action].slot, me.spent) and turns.ready(
            me, action
        )

    def after(self, action: str) -> Combatant:
        spent = replace(self.me, spent=(*self.me.spent, action))
        return self.game.turns.after(spent, action, self.round)

    def next_turn(self, one: Combatant) -> Combatant:
        """As its next turn would find it, if that is in a later round."""
        turns = self.game.turns
        rested = replace(turns.round_ended(turns.turn_ended(one)), spent=())
        return turns.turn_began(rested, self.round + 1)

    def work(self, me: Combatant) -> str | None:
        """The action with which it could work on an objective."""
        works = (name for name, action in self.game.actions.items() if action.objective)
        return next((name for name in works if self.game.turns.ready(me, name)), None)

    def might(self, me: Combatant) -> float:
        """What its best attack on the nearest foe would be worth, were that in reach."""
        attacks = ((foe, weapon) for foe in self.foes[:1] for weapon in arsenal(me))
        return max([0, *(self._worth(me, foe, weapon, Angle()) for foe, weapon in attacks)])

    @cached_property
    def crowd(self) -> int:
        """How many foes it reckons with."""
        return max(1, len(self.foes[:_FOES]))

    @cached_property
    def goals(self) -> list[Objective]:
        """None for one whose sheet or conditions keep it from working on them."""
        works = (name for name, action in self.game.actions.items() if action.objective)
        may = any(not self.game.turns.bar(self.me, name) for name in works)
        return self.field.sides.open_objectives(self.me) if may else []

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

    def strike(
        self, spot: Spot, *, aim: bool = False, guns: bool = False, me: Combatant | None = None
    ) -> Strike | None:
        """The best attack from there, if it could make one, and in this state if one is given.
        Only a tactician picks its target: the others take the nearest that they can hit."""
        acts, me = (self.game.turns.ready(me, ATTACK), me) if me else (spot.acts, self._on(spot))
        aim = bool(aim and spot is self.here and self._aim and self.may_take(me, self._aim))
        best, foes = None, self._in_view if spot is self.here else self.foes[:_FOES]
        foes = list(foes) if acts else []
        if not self._picks:
            foes.sort(key=lambda foe: distance(spot.square, foe.square))
        for foe in foes:
            if best and not self._picks:
                break
            for weapon in self.weapons:
                self._budget.steps += _weight(weapon)
                aims = aim and weapon.kind != "melee"
                if (guns and weapon.kind == "melee") or not (
                    angle := self._angle(spot, foe, weapon, aims)
                ):
                    continue
                worth = self._worth(me, foe, weapon, angle)
                if worth >= 0 and (best is None or worth > best.worth):
                    best = Strike(worth, weapon, foe, aims)
        return best

    def danger(self, spot: Spot, me: Combatant | None = None) -> float:
        """What the nearest foes could do to it there, in their next turns."""
        me = me or self._on(spot)
        return sum(self._threat(foe, pace, me, spot.square) for foe, pace in self._threats)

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

    def _on(self, spot: Spot) -> Combatant:
        """In the state in which the move there would leave it."""
        return self.me if spot is self.here else self._moved[spot.run]

    def _allowances(self, me: Combatant) -> list[tuple[bool, int]]:
        """For each move that it may still make, whether that is a run, and what it may cost."""
        turns = self.game.turns
        held = [a for a in me.spent if a in self.stances or a == self._aim]
        return [
            (bool(run), allowance(me, action))
            for run, (name, action) in enumerate([] if me.trail else self._moves)
            if name == MOVE or (turns.ready(me, name) and not turns.is_full(action.slot, held))
        ]

    @cached_property
    def _threats(self) -> list[tuple[Combatant, int]]:
        """The nearest foes that will be free to attack, each with the inches that it can move."""
        turns = self.game.turns
        foes = (turns.turn_began(foe, self.round + 1) for foe in self.foes[:_FOES])
        return [(foe, self.field.pace(foe)) for foe in foes if not turns.bar(foe, ATTACK)]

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

    def _threat(self, foe: Combatant, pace: int, me: Combatant, square: Square) -> float:
        inches, seen, threat = distance(foe.square, square), self.sight(foe.square, square), 0.0
        for weapon in arsenal(foe):
            self._budget.steps += _weight(weapon)
            if weapon.kind == "melee":
                angle = Angle(charge=inches > 2) if inches <= pace + 1 else None
            else:
                band = band_of(self.game, weapon, max(1, inches - pace // 2))
                loaded = weapon.name not in foe.empty
                angle = Angle(band, seen is not Sight.CLEAR) if band and loaded else None
            if angle:
                threat = max(threat, self._worth(foe, me, weapon, angle))
        return threat * (_UNSEEN if seen is Sight.NONE else 1)


def _weight(weapon: Weapon) -> int:
    """Its first stat, which is its dice in most games."""
    first = next(iter(weapon.stats.values()), 1)
    return first if 1 <= first <= _HEAVIEST else 1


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
