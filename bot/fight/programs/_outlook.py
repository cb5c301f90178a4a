"""What one combatant could do with its turn: where it can go, and what it would deal and draw."""

from collections.abc import Iterable, Sequence
from itertools import islice
from operator import add, attrgetter
from typing import NamedTuple

from bot.fight.copying import replace
from bot.fight.games.turns import ATTACK
from bot.fight.programs._ground import CHARGED, CONTACT, COVERED, INCH, UNSEEN, Kind, Spot, pick
from bot.fight.programs._judge import Judge, State
from bot.fight.programs._means import Means
from bot.fight.programs._standpoint import FOES, Standpoint, Strike
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import view_of
from bot.fight.queries.weapons import snap_weapon
from bot.fight.state import Combatant, Fight, Objective
from bot.rules.board import Square
from bot.rules.paths import FAR

_HIDDEN = attrgetter("hidden")


class _Patch(NamedTuple):
    """Squares that it would reach in one state."""

    state: State
    acts: bool
    start: int  # among the outlook's spots
    squares: list[Square]


class Outlook(Standpoint):
    """It knows only what the combatant's owner could see. A method with a plural name gives a
    figure for each of the `spots`, of which its own square is the first."""

    def __init__(self, fight: Fight, means: Means, id_: int, judge: Judge, sides: Sides) -> None:
        self.field = judge.field(known := _as_known(fight, fight.combatants[id_]), sides)
        super().__init__(known, means, id_, judge, sides)
        self._ground, self.foes = judge.grounds[self.field.board], [foe for foe, _ in self._foes]
        self.may_act, self._picks = means.may_act, self.thinks and means.program == "tactician"
        self.here = self._ground.here[self.me.square, self.may_act]
        self.spots = [self.here]
        if means.kinds:
            self._look_around(means.kinds)

    def _enemies_in(self, fight: Fight, sides: Sides) -> list[Combatant]:
        return self.field.foes(self.me)

    def _look_around(self, kinds: tuple[Kind, ...]) -> None:
        """It gives up no attack for a run that only goes further."""
        self._patches = patches = [_Patch(self.means.state, self.may_act, 0, [self.here.square])]
        self._worths: dict[bool, list[float]] = {}
        self._snapping: set[Square] = set()
        found = self._ground.reaches(self.field, self.me, self._enemies, kinds)
        for (_, run, acts), (spots, squares, every, leaves) in zip(kinds, found, strict=True):
            if spots and self.is_a_dash(spots[0]) and self.thinks and not self.goals:
                if max(self.worths()) >= 0:
                    break
                self._worths.clear()
            last, state, start = patches[-1], self.means.moved[run], len(self.spots)
            if last.state is not state or last.acts != acts:
                patches.append(last := _Patch(state, acts, start, []))
            self.spots += spots
            self._snapping |= leaves
            last.squares.extend(squares)
            for taken in every.intersection(self.field.standing):
                del last.squares[index := last.squares.index(taken)], self.spots[last.start + index]

    def is_a_dash(self, spot: Spot) -> bool:
        """Whether going there is a run that costs its attack, and gives nothing for that."""
        return spot.run and self.may_act and not (spot.acts or self.means.gains_by_running)

    def goal(self) -> Objective | None:
        for goal in self.goals:
            if goal.at is None or self.field.is_at(self.me.square, goal.at):
                return goal
        return None

    def at_a_goal(self) -> list[int]:
        """The indexes of the spots that are."""
        squares = {at for o in self.goals if o.at for at in (o.at, *self._ground.beside[o.at])}
        anywhere = not all(goal.at for goal in self.goals)
        return [n for n, spot in enumerate(self.spots) if anywhere or spot.square in squares]

    def fires_from_cover(self, spot: Spot) -> bool:
        """Whether it has a shot there, and cover against its target."""
        lines, square = self._ground.lines_from, spot.square
        if not any(lines[foe.square][square] & COVERED for foe in self.foes[:FOES]):
            return False
        strike = self.strike(spot, guns=True)
        return bool(strike and lines[strike.target.square][square] & COVERED)

    def strike_as(self, me: Combatant | None, *, aim: bool) -> Strike | None:
        return self.strike(self.here, aim=aim, me=me)

    def strike(
        self, spot: Spot, *, aim: bool = False, guns: bool = False, me: Combatant | None = None
    ) -> Strike | None:
        """The best attack from there, if it could make one, and in this state if one is given.
        Only a tactician picks its target: the others take the nearest that they can hit."""
        means, at_home = self.means, spot is self.here
        if not (self.game.turns.ready(me, ATTACK) if me else spot.acts):
            return None
        state = self.judge.state(me) if me else means.state if at_home else means.moved[spot.run]
        aim = aim and at_home and (means.may_aim(me) if me else means.aims)
        best, rank = None, (-FAR, -1.0)
        for foe, target in self._in_view() if at_home else self._foes[:FOES]:
            line = self._ground.lines_to[foe.square][spot.square]
            if line & CONTACT and self._charges(spot, foe):
                line += CHARGED
            strikes = self.judge.strikes(state, target, guns, aim)
            if weapon := strikes.weapon[line]:
                this = 0 if self._picks else -(line // INCH), strikes.worth[line]
                if this > rank:
                    best, rank = Strike(this[1], weapon, foe, aim and weapon.kind != "melee"), this
        return best

    def worths(self, *, guns: bool = False) -> list[float]:
        """Of what `strike` gives, or -1 where that is nothing."""
        if (found := self._worths.get(guns)) is None:
            found = []
            for patch in self._patches:
                found += self._worths_on(patch, guns)
            if len(self._foes) > FOES:
                found[0] = strike.worth if (strike := self.strike(self.here, guns=guns)) else -1
            self._worths[guns] = found
        return found

    def _worths_on(self, patch: _Patch, guns: bool) -> Sequence[float]:
        each = []
        for foe, target in self._foes[:FOES] if patch.acts and patch.squares else ():
            self.judge.budget.steps += len(patch.squares)
            lines = pick(self._ground.lines_to[foe.square], patch.squares)
            if min(lines) < 3 * INCH and self.field.would_charge(self.me, foe):
                spots = self.spots[patch.start :]
                lines = [
                    line + CHARGED if line & CONTACT and spot.route.direct else line
                    for line, spot in zip(lines, spots, strict=False)
                ]
            each.append((lines, pick(self.judge.strikes(patch.state, target, guns).worth, lines)))
        if not each:
            return [-1] * len(patch.squares)
        lines, best = each[0]
        for others, worths in each[1:]:
            if not self._picks:  # a foe that it can hit puts those further away out of the question
                rows = zip(lines, best, others, worths, strict=True)
                lines, best = zip(*map(_nearer, rows), strict=True)
            else:
                best = [new if new > old else old for old, new in zip(best, worths, strict=True)]
        return best

    def danger(self, me: Combatant) -> float:
        return sum(self._dangers_on(self.judge.state(me), [self.me.square]))

    def dangers(self) -> list[float]:
        found: list[float] = []
        for patch in self._patches:
            found += self._dangers_on(patch.state, patch.squares)
        return found

    def _dangers_on(self, me: State, squares: list[Square]) -> Iterable[float]:
        dangers: Iterable[float] | None = None
        for foe, state in self._foes[:FOES]:
            self.judge.budget.steps += len(squares)
            if foe.flags:
                state = self.judge.state(self.game.turns.turn_began(foe, self.round + 1))
            lines = pick(self._ground.lines_from[foe.square], squares)
            threats = pick(self.judge.threats(state, me), lines)
            dangers = map(add, dangers, threats) if dangers else threats
        return dangers or [0] * len(squares)

    def snaps(self) -> list[float]:
        """What the Snap Attacks on the way there would cost."""
        costs, worth = dict.fromkeys(self._snapping, 0.0), self.judge.worth
        for foe in map(self.field.standing.__getitem__, costs):
            if weapon := snap_weapon(foe):
                costs[foe.square] = max(0, worth(self.judge.state(foe), self.means.state, weapon))
        if not costs:
            return [0] * len(self.spots)
        return [sum(pick(costs, spot.leaves)) if spot.leaves else 0 for spot in self.spots]

    def gaps(self) -> list[int]:
        """The inches to the nearest foe."""
        squares = [spot.square for spot in self.spots]
        tables = (self._ground.lines_to[foe.square] for foe in self.foes[:FOES])
        each = zip(*(map(lines.__getitem__, squares) for lines in tables), strict=True)
        return [min(lines) // INCH for lines in each]

    def to_go(self, goals: list[Square]) -> Sequence[int]:
        """The cost of the rest of the way into contact with the nearest goal: round the enemy if
        there is a way, else up to whoever bars it, and else to a square from which it can fire."""
        ground, squares, me = self._ground, [spot.square for spot in self.spots], self.me
        taken = self.field.standing.keys() - {me.square}
        beside = [at for goal in goals for at in ground.beside[goal] if at not in taken]
        for starts, blocked in ((beside, self._enemies), (goals, [])):
            costs = ground.costs(starts, frozenset([foe.square for foe in blocked]))
            if min(found := pick(costs, squares)) < FAR:
                return found
        anywhere = self.field.reachable(me) if self.thinks else ()
        far = (Spot(route.square, route, False, True) for route in anywhere)
        if firing := next((spot for spot in far if self.strike(spot, guns=True)), None):
            return pick(ground.costs([firing.square]), squares)
        return [spot.route.cost for spot in self.spots]

    def _in_view(self) -> list[tuple[Combatant, State]]:
        """The nearest foes that it sees from where it is, however many nearer ones it doesn't."""
        if len(self._foes) <= FOES or not self.thinks:
            return self._foes[:FOES]
        lines = self._ground.lines_from[self.me.square]
        seen = (one for one in self._foes if not lines[one[0].square] & UNSEEN)
        return list(islice(seen, FOES))

    def _charges(self, spot: Spot, foe: Combatant) -> bool:
        """Whether an attack from this square, which is in contact with the foe, is a charge."""
        if foe.id in self.me.charged or not (spot.route.cost and spot.route.direct):
            return foe.id in self.me.charged
        return self.field.would_charge(self.me, foe)


def _nearer(row: tuple[int, float, int, float]) -> tuple[int, float]:
    """Of two lines, each with its attack's worth."""
    line, worth, other_line, other = row
    if other >= 0 and (worth < 0 or (other_line // INCH, worth) < (line // INCH, other)):
        return other_line, other
    return line, worth


def _as_known(fight: Fight, me: Combatant) -> Fight:
    """A foe that is hidden from its owner is taken to be ordinary, and armed as it is itself."""
    if not any(map(_HIDDEN, fight.combatants.values())):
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
