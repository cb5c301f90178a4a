"""What an attack is worth, by its odds."""

from typing import Any, NamedTuple

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.games import game_of
from bot.fight.games.game import CHARGE, COVER, RANGE
from bot.fight.games.names import Situation
from bot.fight.games.plans import Plan
from bot.fight.games.turns import ATTACK
from bot.fight.programs._ground import CHARGED, CONTACT, COVERED, INCH, UNSEEN, Ground
from bot.fight.programs.budget import Budget
from bot.fight.queries.field import Field, allowance, band_of, walk_and_run
from bot.fight.queries.sides import Sides
from bot.fight.queries.weapons import arsenal
from bot.fight.state import Combatant, Fight
from bot.fight.steps.rolling import plan_for
from bot.notation.weapons import Weapon
from bot.rules.board import Board, Range
from bot.rules.memo import Memo
from bot.rules.odds import Odds
from bot.rules.paths import STRAIGHT

_UNKNOWN_HEALTH = 10
_NOTHING = 1e-12
_REMEMBERED = 100_000
_FINDS_A_SHOT = 0.7  # how likely a foe that has no sight now is to move and get one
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


_PLAIN = Angle()


class _Harm(NamedTuple):
    health: float  # lost on average
    downs: float
    worth: float


class State(NamedTuple):
    """Those that are alike as attackers share a number, and so do those alike as targets."""

    one: Combatant
    attacking: int
    defending: int
    is_target: bool  # a bare name can't be attacked


class Strikes(NamedTuple):
    """One's best attack on another along each line. With none, the worth is -1."""

    worth: Memo[int, float]
    weapon: Memo[int, Weapon | None]


class Judge:
    """Remembers odds by what the formulas read, so it serves one game and its house rules. With no
    budget, what it remembers changes no choice, and it may serve any number of fights."""

    def __init__(self, fight: Fight, budget: Budget | None = None) -> None:
        self.game, self._rules = game_of(fight.game), fight.rules
        self.budget = budget or Budget(limited=False)
        self.grounds = Memo[Board, Ground](lambda board: Ground(board, self.budget))
        self._field: Field | None = None
        self._forget()

    def _forget(self) -> None:
        self._states: dict[object, State] = {}
        self._numbers: dict[object, int] = {}
        self._odds: dict[object, Odds | None] = {}
        self._plans: dict[object, Plan] = {}
        self._worths: dict[object, float] = {}
        self._strikes: dict[object, Strikes] = {}
        self._threats: dict[object, Memo[int, float]] = {}
        self.notes: dict[object, Any] = {}  # what else the programs have worked out, by its numbers

    def field(self, fight: Fight, sides: Sides) -> Field:
        """A choice is made and then carried out on one, so the latest is kept."""
        if self._field is None or self._field.fight is not fight:
            self._field = Field(fight, sides)
        return self._field

    def tidy(self) -> None:
        """Call it between choices, as it may make every `State` void."""
        if len(self._worths) + len(self._plans) + len(self.notes) > _REMEMBERED:
            self._forget()

    def state(self, one: Combatant) -> State:
        # The state holds on to the combatant, so nothing else can come to have these ids.
        key = (one.id, id(one.stats), id(one.weapons), one.wounds, one.marks, one.dismounted,
               one.empty, one.conditions, one.veil, *one.flags)  # fmt: skip
        if (state := self._states.get(key)) is None:
            game, numbers = self.game, self._numbers
            facts, barred = game.facts_of(one), bool(game.turns.bar(one, ATTACK))
            armed: object = facts, tuple(arsenal(one)), one.empty, self._pace(one), barred
            hurt: object = facts, one.health.left
            if "self_damage" in game.file.values:
                armed = armed, hurt
            if game.gives:  # what a condition does to it may turn on all its sheet
                sheet = tuple(one.stats.items()), one.ai, one.hidden, one.veil, one.conditions
                armed = hurt = armed, hurt, sheet, tuple(one.flags)
            attacking, defending = (numbers.setdefault(n, len(numbers)) for n in (armed, hurt))
            state = self._states[key] = State(one, attacking, defending, not game.lacks(one))
        return state

    def worth(self, attacker: State, target: State, weapon: Weapon, angle: Angle = _PLAIN) -> float:
        """From 0 to about 1: half for the share of the target's health that it takes on average,
        and half for the chance of downing it. Conditions that it gives add to that, and harm to
        the attacker takes from it. -1 if it would be refused, or hurt the attacker more."""
        return self._weighed(attacker, target, weapon, angle, not self.budget.rough)

    def strikes(self, me: State, foe: State, guns: bool = False, aim: bool = False) -> Strikes:
        """With `guns` only, or with an `aim` for those."""
        if (found := self._strikes.get(key := (me.attacking, foe.defending, guns, aim))) is None:
            loaded = [w for w in arsenal(me.one) if w.name not in me.one.empty]

            def worth(weapon: Weapon | None, line: int) -> float:
                if weapon is None or (guns and weapon.kind == "melee"):
                    return -1
                if weapon.kind == "melee":
                    angle = Angle(charge=bool(line & CHARGED)) if line & CONTACT else None
                else:
                    band = None if line & UNSEEN else band_of(self.game, weapon, line // INCH)
                    angle = Angle(band, bool(line & COVERED), aim=aim) if band else None
                return self.worth(me, foe, weapon, angle) if angle else -1

            def best(line: int) -> Weapon | None:
                return max([None, *loaded], key=lambda weapon: worth(weapon, line))

            weapons = Memo(best)
            found = Strikes(Memo(lambda line: worth(weapons[line], line)), weapons)
            self._strikes[key] = found
        return found

    def threats(self, foe: State, me: State) -> Memo[int, float]:
        """By the line from a foe, what it could do in its next turn, with its move."""
        if (found := self._threats.get(key := (foe.attacking, me.defending))) is None:
            pace, barred = self._pace(foe.one), self.game.turns.bar(foe.one, ATTACK)

            def threat(line: int) -> float:
                inches, worths = line // INCH, [0.0]
                for weapon in () if barred else arsenal(foe.one):
                    if weapon.kind == "melee":
                        angle = Angle(charge=inches > 2) if inches <= pace + 1 else None
                    else:
                        band = band_of(self.game, weapon, max(1, inches - pace // 2))
                        fires = band and weapon.name not in foe.one.empty
                        angle = Angle(band, bool(line & (COVERED | UNSEEN))) if fires else None
                    worths += [self.worth(foe, me, weapon, angle)] if angle else []
                return max(worths) * (_FINDS_A_SHOT if line & UNSEEN else 1)

            found = self._threats[key] = Memo(threat)
        return found

    def mobility(self, one: Combatant) -> float:
        """What its usual move is worth, as its conditions leave it."""
        name, action = walk_and_run(self.game)[0]
        if name in self.game.actions and self.game.turns.bar(one, name):
            return 0
        usual = allowance(replace(one, flags={}, conditions=()), action)
        return _MOBILITY * min(2, allowance(one, action) / max(1, usual))

    def usual_range(self, weapon: Weapon) -> Range | None:
        """Of an attack that no map measures."""
        return "medium" if weapon.kind != "melee" and RANGE in self.game.modifiers else None

    def plan(self, situation: Situation) -> Plan:
        """Of an attack that a program would make, which has no bonus and no modifiers."""
        parties = id(self.state(situation.attacker)), id(self.state(situation.target))
        key = parties, situation.weapon.name, situation.range, situation.cover, situation.charge
        if (plan := self._plans.get(key)) is None:
            plan = self._plans[key] = plan_for(self.game, situation)
        return plan

    def _pace(self, one: Combatant) -> int:
        return allowance(one, walk_and_run(self.game)[0][1]) // STRAIGHT

    def _weighed(
        self, attacker: State, target: State, weapon: Weapon, angle: Angle, fully: bool
    ) -> float:
        """Unless `fully`, the conditions that it gives are left out."""
        key = attacker.attacking, target.defending, weapon, angle, fully
        if (worth := self._worths.get(key)) is None:
            worth = self._work_out(attacker.one, target.one, weapon, angle, fully)
            self._worths[key] = worth
        return worth

    def _work_out(
        self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle, fully: bool
    ) -> float:
        game = self.game
        situation = Situation(
            attacker=game.turns.after(attacker, game.aim, 1)
            if angle.aim and game.aim
            else attacker,
            target=target,
            weapon=weapon,
            rules=self._rules,
            range=(angle.range or self.usual_range(weapon)) if RANGE in game.modifiers else None,
            cover=angle.cover and COVER in game.modifiers,
            charge=angle.charge and CHARGE in game.modifiers,
        )
        if (odds := self._odds_of("damage", situation)) is None:
            return -1
        dealt = _harm(odds, target)
        worth = dealt.worth
        for key, name in game.gives.items() if fully else ():
            gives = None if key in target.flags else self._odds_of(name, situation)
            if gives and (chance := float(gives.chance_of_any) - dealt.downs) > 0:
                worth += chance * _HINDRANCE * self._hindrance(situation, key)
        risks = "self_damage" in game.file.values and self._odds_of("self_damage", situation)
        if risks and (taken := _harm(risks, attacker)).health:
            # A trade is fair if it is so either point for point, or by what each can spare.
            worth = max(0, worth)
            cost = min(taken.health / (dealt.health or _NOTHING), taken.worth / (worth or _NOTHING))
            return -1 if cost > 1 else worth * (1 - cost / 2)
        return max(0, worth)

    def _hindrance(self, attack: Situation, condition: str) -> float:
        """How much worse off the condition leaves the target against this attacker."""
        turns, attacker = self.game.turns, attack.attacker

        def weigh(one: Combatant, other: Combatant, weapon: Weapon) -> float:
            return max(0, self._weighed(self.state(one), self.state(other), weapon, Angle(), False))

        def standing(target: Combatant) -> float:
            acting = turns.turn_began(target, 1)
            weapons = () if turns.bar(acting, ATTACK) else arsenal(acting)
            deals = max((weigh(acting, attacker, weapon) for weapon in weapons), default=0)
            return deals + self.mobility(acting) - weigh(attacker, target, attack.weapon)

        plain = replace(attack.target, spent=(), flags=dict.fromkeys(attack.target.flags, 0))
        return standing(plain) - standing(replace(plain, flags=plain.flags | {condition: 0}))

    def _odds_of(self, value: str, situation: Situation) -> Odds | None:
        """None if the attack would be refused."""
        try:
            plan = plan_for(self.game, situation)
        except UserError:
            return None
        key = (value, *plan.facts.values())
        steps = _LINING_UP + 3 * len(key)
        if key not in self._odds:
            most = _ROUGHLY if self.budget.rough else _CLOSELY
            try:
                odds = self._odds[key] = plan.estimate(value, most)
                steps += odds.steps
            except UserError:
                self._odds[key], steps = None, steps + most
        self.budget.pay_for_odds(steps)
        return self._odds[key]


def _harm(odds: Odds, one: Combatant) -> _Harm:
    left = one.health.left or _UNKNOWN_HEALTH
    lost = sum(n * min(damage, left) for damage, n in odds.ways.items())
    downs = sum(n for damage, n in odds.ways.items() if damage >= left)
    worth = (lost + left * downs) / (2 * left * odds.rolls)
    return _Harm(lost / odds.rolls, downs / odds.rolls, worth)
