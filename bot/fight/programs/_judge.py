"""What an attack is worth, by its odds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.games import game_of
from bot.fight.games.game import CHARGE, COVER, RANGE
from bot.fight.games.names import Situation
from bot.fight.games.turns import ATTACK
from bot.fight.programs.budget import Budget
from bot.fight.queries.field import allowance, walk_and_run
from bot.fight.queries.weapons import arsenal
from bot.fight.state import Combatant, Fight
from bot.fight.steps.rolling import plan_for
from bot.notation.weapons import Weapon
from bot.rules.board import Range
from bot.rules.odds import Odds

_UNKNOWN_HEALTH = 10
_NOTHING = 1e-12
_REMEMBERED = 20_000
# In steps of odds: the most for one figure, the same once the budget is spent, and the cost of
# lining an attack up.
_CLOSELY, _ROUGHLY, _LINING_UP = 20_000, 2_000, 100
_MOBILITY = 0.04  # the worth of a turn's move, on the scale of `Judge.worth`
_HINDRANCE = 0.5  # how much of what a condition takes from a foe counts for the attack


class Angle(NamedTuple):
    """How an attack would be made."""

    range: Range | None = None
    cover: bool = False
    charge: bool = False
    aim: bool = False


class _Harm(NamedTuple):
    health: float  # lost on average
    downs: float
    worth: float


@dataclass(slots=True)
class _Bill:
    """Work that each run pays for once, remembered or not, so that memory changes no choice."""

    steps: int
    parts: list["_Bill"]
    paid_by: Budget | None = None

    def charge(self, budget: Budget) -> None:
        if self.paid_by is not budget:
            for part in self.parts:
                part.charge(budget)
            self.paid_by = budget
            budget.pay_for_odds(self.steps)


class Judge:
    """Remembers odds by what the formulas read, so it serves one game and its house rules."""

    def __init__(self, fight: Fight) -> None:
        self._game, self._rules = game_of(fight.game), fight.rules
        self._budget, self._rough = Budget(), False
        self._worths: dict[tuple[object, ...], tuple[float, _Bill]] = {}
        self._odds: dict[tuple[object, ...], tuple[Odds | None, _Bill]] = {}
        self._numbers: dict[tuple[object, ...], int] = {}
        self._states: dict[int, tuple[Combatant, int]] = {}

    def work_for(self, budget: Budget) -> None:
        """Call it before each choice."""
        if budget is not self._budget and len(self._worths) > _REMEMBERED:
            for memory in (self._worths, self._odds, self._numbers):
                memory.clear()
        self._budget, self._rough = budget, budget.rough
        self._states.clear()

    def worth(self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle) -> float:
        """From 0 to about 1: half for the share of the target's health that it takes on average,
        and half for the chance of downing it. Conditions that it gives add to that, and harm to
        the attacker takes from it. -1 if it would be refused, or hurt the attacker more."""
        return self._weighed(attacker, target, weapon, angle, not self._rough)[0]

    def mobility(self, one: Combatant) -> float:
        """What its usual move is worth, as its conditions leave it."""
        name, action = walk_and_run(self._game)[0]
        if name in self._game.actions and self._game.turns.bar(one, name):
            return 0
        usual = allowance(replace(one, flags={}, conditions=()), action)
        return _MOBILITY * min(2, allowance(one, action) / max(1, usual))

    def _weighed(
        self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle, fully: bool
    ) -> tuple[float, _Bill]:
        """Unless `fully`, the conditions that it gives are left out."""
        key = (self._state(attacker), self._state(target), weapon, angle, fully, self._rough)
        if (found := self._worths.get(key)) is None:
            bill = _Bill(0, [])
            worth = self._work_out(attacker, target, weapon, angle, fully, bill)
            found = self._worths[key] = worth, bill
        if found[1].paid_by is not self._budget:
            found[1].charge(self._budget)
        return found

    def _state(self, one: Combatant) -> int:
        """A number that those who are alike to the judge share."""
        if (known := self._states.get(id(one))) is None:
            state: tuple[object, ...] = one.health.left, *self._game.facts_of(one)
            if self._game.gives:  # what a condition does to it may turn on all its sheet
                sheet = tuple(one.stats.items()), one.weapons, one.ai, one.hidden, one.veil
                state += (*sheet, one.speed, tuple(one.flags), one.conditions)
            number = self._numbers.setdefault(state, len(self._numbers))
            known = self._states[id(one)] = one, number
        return known[1]

    def _work_out(
        self,
        attacker: Combatant,
        target: Combatant,
        weapon: Weapon,
        angle: Angle,
        fully: bool,
        bill: _Bill,
    ) -> float:
        game = self._game
        situation = Situation(
            attacker=game.turns.after(attacker, game.aim, 1)
            if angle.aim and game.aim
            else attacker,
            target=target,
            weapon=weapon,
            rules=self._rules,
            range=angle.range if RANGE in game.modifiers else None,
            cover=angle.cover and COVER in game.modifiers,
            charge=angle.charge and CHARGE in game.modifiers,
        )
        if (odds := self._odds_of("damage", situation, bill)) is None:
            return -1
        dealt = _harm(odds, target)
        worth = dealt.worth
        for key, name in game.gives.items() if fully else ():
            gives = None if key in target.flags else self._odds_of(name, situation, bill)
            if gives and (chance := float(gives.chance_of_any) - dealt.downs) > 0:
                worth += chance * _HINDRANCE * self._hindrance(situation, key, bill)
        risks = "self_damage" in game.file.values and self._odds_of("self_damage", situation, bill)
        if risks and (taken := _harm(risks, attacker)).health:
            # A trade is fair if it is so either point for point, or by what each can spare.
            worth = max(0, worth)
            cost = min(taken.health / (dealt.health or _NOTHING), taken.worth / (worth or _NOTHING))
            return -1 if cost > 1 else worth * (1 - cost / 2)
        return max(0, worth)

    def _hindrance(self, attack: Situation, condition: str, bill: _Bill) -> float:
        """How much worse off the condition leaves the target against this attacker."""
        turns, attacker = self._game.turns, attack.attacker

        def weigh(one: Combatant, other: Combatant, weapon: Weapon) -> float:
            worth, part = self._weighed(one, other, weapon, Angle(), False)
            bill.parts.append(part)
            return max(0, worth)

        def standing(target: Combatant) -> float:
            acting = turns.turn_began(target, 1)
            weapons = () if turns.bar(acting, ATTACK) else arsenal(acting)
            deals = max((weigh(acting, attacker, weapon) for weapon in weapons), default=0)
            return deals + self.mobility(acting) - weigh(attacker, target, attack.weapon)

        plain = replace(attack.target, spent=(), flags=dict.fromkeys(attack.target.flags, 0))
        return standing(plain) - standing(replace(plain, flags=plain.flags | {condition: 0}))

    def _odds_of(self, value: str, situation: Situation, bill: _Bill) -> Odds | None:
        """None if the attack would be refused."""
        try:
            plan = plan_for(self._game, situation)
        except UserError:
            return None
        most = _ROUGHLY if self._rough else _CLOSELY
        key = (value, most, *self._game.facts(situation).values())
        bill.steps += _LINING_UP + 3 * len(key)
        if (found := self._odds.get(key)) is None:
            try:
                odds = plan.estimate(value, most)
                found = odds, _Bill(odds.steps, [])
            except UserError:
                found = None, _Bill(most, [])
            self._odds[key] = found
        bill.parts.append(found[1])
        found[1].charge(self._budget)
        return found[0]


def _harm(odds: Odds, one: Combatant) -> _Harm:
    left = one.health.left or _UNKNOWN_HEALTH
    lost = sum(n * min(damage, left) for damage, n in odds.ways.items())
    downs = sum(n for damage, n in odds.ways.items() if damage >= left)
    worth = (lost + left * downs) / (2 * left * odds.rolls)
    return _Harm(lost / odds.rolls, downs / odds.rolls, worth)
