"""What one combatant would deal and draw without moving."""

from typing import NamedTuple

from bot.fight.games.turns import ATTACK
from bot.fight.programs._judge import Angle, Judge, State
from bot.fight.programs._means import Means
from bot.fight.queries.sides import Sides
from bot.fight.queries.weapons import arsenal
from bot.fight.state import Combatant, Fight, Objective
from bot.notation.weapons import Weapon
from bot.rules.board import Range

FOES = 6  # that it reckons with, which bounds the work in a crowd

# On the scale of `Judge.worth`, where 1 is a sure kill.
WORKING, RELOADING = 0.8, 0.1
_CAUTION = 0.5
_RECKLESS_BY = 14  # the round; or two careful sides would never close


class Strike(NamedTuple):
    worth: float
    weapon: Weapon
    target: Combatant
    aim: bool
    range: Range | None = None  # with no map


class Standpoint:
    """As it is, this is for a playtest with no map: everyone is in reach, in the open and at medium
    range. `Outlook` puts a map under it."""

    def __init__(self, fight: Fight, means: Means, id_: int, judge: Judge, sides: Sides) -> None:
        self.thinks, self.judge, self.means = judge.budget.allows_thought(), judge, means
        self.game, self.round, self.me = judge.game, fight.round, fight.combatants[id_]
        self.caution = _CAUTION * max(0, 1 - self.round / _reckless_by(fight, self.me))
        self._enemies = self._enemies_in(fight, sides)
        self._foes: list[tuple[Combatant, State]] = [
            (foe, state) for foe in self._enemies if (state := judge.state(foe)).is_target
        ]
        # None for one whose sheet or conditions keep it from working on them.
        self.goals = sides.open_objectives(self.me, fight) if means.could_work else []

    def _enemies_in(self, fight: Fight, sides: Sides) -> list[Combatant]:
        return [c for c in fight.combatants.values() if not (c.down or sides.together(c, self.me))]

    def goal(self) -> Objective | None:
        """One that it could work on from where it is."""
        return next(iter(self.goals), None)

    def strike_as(self, me: Combatant | None, *, aim: bool) -> Strike | None:
        """The best attack that it could make from where it is, in this state if one is given."""
        me = me or self.me
        state, aim = self.judge.state(me), aim and self.means.may_aim(me)
        ready = self.game.turns.ready(me, ATTACK)
        loaded = [(w, aim and w.kind != "melee") for w in arsenal(me) if w.name not in me.empty]
        strikes = (
            Strike(self.judge.worth(state, target, weapon, Angle(aim=aims)), weapon, foe, aims)
            for foe, target in (self._foes if ready else ())
            for weapon, aims in loaded
        )
        best = max((s for s in strikes if s.worth >= 0), key=lambda s: s.worth, default=None)
        return best and best._replace(range=self.judge.usual_range(best.weapon))

    def danger(self, me: Combatant) -> float:
        """What its foes could do in their next turns, to it in this state where it is."""
        state, worth = self.judge.state(me), self.judge.worth
        return sum(
            max([0, *(worth(attacker, state, weapon) for weapon in arsenal(foe))])
            for foe, attacker in self._foes[:FOES]
        )

    def might(self, me: Combatant) -> float:
        """What its best attack on the nearest foe would be worth, were that in reach."""
        state, worth = self.judge.state(me), self.judge.worth
        return max([0, *(worth(state, foe, w) for _, foe in self._foes[:1] for w in arsenal(me))])

    @property
    def crowd(self) -> int:
        """How many foes it reckons with."""
        return max(1, len(self._foes[:FOES]))


def _reckless_by(fight: Fight, me: Combatant) -> int:
    """It leaves itself a third of a mission to win in, unless to last is to win."""
    mission = fight.mission
    if mission is None or (mission.winner_at_limit and mission.winner_at_limit == me.side):
        return _RECKLESS_BY
    return min(_RECKLESS_BY, 1 + mission.rounds * 2 // 3)
