"""A game's attack: its pools, its result and its odds, all from the same rolls."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bot.errors import UserError, quoted
from bot.rules._counting import Tally, rounded, steps_to
from bot.rules._throws import (
    MOST_SIDES,
    OUTPUTS,
    TESTS,
    Fall,
    Linked,
    Pool,
    Roll,
    Roller,
    Throw,
    fall,
)
from bot.rules.formulas import Formula, Function, Names, Node
from bot.rules.odds import Odds, TooCostly, Work

__all__ = [
    "MOST_SIDES",
    "OUTPUTS",
    "Attack",
    "Fall",
    "Mistake",
    "Outcome",
    "Outline",
    "Pool",
    "Roll",
]

MOST_PARTS = 500  # in a formula, counting those of a value each time that it is read
_AMOUNTS = ("damage", "self_damage")  # never below 0
_GIVES = "gives "  # and a condition's key: the value that says whether the attack gives it
_OF_A_DIE = frozenset({"face", "needs"})
_MOST_RESULTS = 5_000
_MOST_TRIALS = 10_000
_REMEMBERED_BYTES = 2_000_000


@dataclass(frozen=True, slots=True)
class Outcome:
    rolled: list[Fall]
    names: Names
    damage: int
    empties: bool


class Outline(NamedTuple):
    """A roll before any die is rolled. The earlier rolls that it is `counted_by` decide how many
    dice it has, and those that it is `judged_by` what they need. `pool` holds for the rest."""

    pool: Pool | None
    roll: Roll
    counted_by: list[str]
    judged_by: list[str]


class Mistake(UserError):
    """A fault in a game, and the keys that lead to it."""

    def __init__(self, message: str, path: tuple[str, ...]) -> None:
        super().__init__(message)
        self.path = path


class Attack:
    def __init__(self, rolls: Sequence[Roll], values: Mapping[str, Formula]) -> None:
        self.rolls = tuple(rolls)
        self._values: dict[str, Linked] = {}
        self._functions: dict[str, Function] = {}
        # Which roll gives each output. A value that only adds up one roll's outputs is one more.
        self._source = {f"{roll.name}.{out}": roll.name for roll in rolls for out in OUTPUTS}
        self._sums: dict[str, Formula] = {}
        for name in _in_order(values):
            self._add_value(name, values[name])
        self._throws: dict[str, Throw] = {}
        for roll in rolls:
            self._throws[roll.name] = self._throw(roll)
        read = [each.reads for each in self._values.values()]
        read += [throw.reads for throw in self._throws.values()]
        self.facts = frozenset[str]().union(*read).difference(self._source)
        # The values that have odds.
        self.goals = [n for n in values if n in (*_AMOUNTS, "empties") or n.startswith(_GIVES)]
        throws = self._throws.values()
        self._steps = {g: steps_to(self._values[g], throws, self._source) for g in self.goals}
        self._matter = sorted(frozenset[str]().union(*map(self.reads, self.goals)))
        self._remembered: dict[object, dict[str, Odds]] = {}
        self._remembered_bytes = 0

    def reads(self, name: str, *, rolls: bool = True) -> frozenset[str]:
        """The facts that a value depends on, through values and, unless told not to, rolls."""
        read = set(self._values[name].reads if name in self._values else {name})
        for throw in reversed(self._throws.values() if rolls else ()):
            if not read.isdisjoint(throw.nothing):
                read |= throw.reads
        return frozenset(read.difference(self._source))

    def rolls_behind(self, name: str) -> list[Roll]:
        """Those whose outputs a value reads."""
        read = self._values[name].reads if name in self._values else ()
        return [roll for roll in self.rolls if roll.name in map(self._source.get, read)]

    def pools(self, facts: Names, bonus: int) -> list[Pool]:
        """The pools that are known before any die is rolled."""
        known = (o for o in self.outlines(facts, bonus) if not (o.counted_by or o.judged_by))
        return [outline.pool for outline in known if outline.pool]

    def outlines(self, facts: Names, bonus: int) -> list[Outline]:
        """Of each roll that may be made."""
        first, *later = self._throws.values()
        outlines = [Outline(first.pool(facts, bonus), first.roll, [], [])]
        names = {**facts, **dict.fromkeys(self._source, 1)} if later else facts
        for throw in later:
            pool = None
            with suppress(UserError):  # it may never be rolled
                if throw.when and not throw.made_by and not throw.when(facts):
                    continue
                pool = throw.pool(names, bonus)
            outlines.append(Outline(pool, throw.roll, throw.counted_by, throw.judged_by))
        return outlines

    def resolve(self, facts: Names, bonus: int, roller: Roller) -> Outcome:
        names, rolled = _Known(facts), []
        names.values_of = self._functions
        for throw in self._throws.values():
            names.update(throw.nothing)
            made = not throw.when or throw.when(names)
            if made and (pool := throw.pool(names, bonus)).dice:
                rolled.append(fall(pool, roller))
                kinds = pool.successes, pool.criticals, pool.fumbles
                names.update(throw.outputs(rolled[-1].faces, *kinds))
        empties = "empties" in self._values and names["empties"] != 0
        return Outcome(rolled, names, names["damage"], empties)

    def work_of(self, outcome: Outcome) -> int:
        """The most steps that resolving these rolls takes."""
        pools = (fall.pool for fall in outcome.rolled)
        return sum(pool.sides * self._throws[pool.roll.name].face_cost for pool in pools)

    def odds(
        self, facts: Names, bonus: int, most_work: int, of: str = "damage", *, rough: bool = False
    ) -> Odds:
        """Of one of the `goals`. They are exact or, if `rough`, leave out freak results."""
        key = *[facts[name] for name in self._matter], bonus, most_work, of, rough
        if (found := self._remembered.get(key)) is None:
            found = {}
            with suppress(TooCostly):
                odds = self.fresh_odds(facts, bonus, most_work, of, rough)
                found = {of: odds} if len(odds.ways) <= _MOST_RESULTS else {}
            self._remember(key, found)
        if not found:
            raise TooCostly
        return found[of]

    def fresh_odds(
        self, facts: Names, bonus: int, most_work: int, of: str = "damage", rough: bool = False
    ) -> Odds:
        """The odds, worked out even if they are remembered."""
        if not (steps := self._steps.get(of)):
            return Odds(1, {self._functions[of](facts) if of in self._functions else 0: 1})
        names, work = {**facts}, Work(most_work)
        tally: Tally = 1, {(): 1}
        for step in steps:
            tally = step.after(rounded(tally) if rough else tally, names, bonus, work)
        rolls, ways = tally
        if of in _AMOUNTS and min(ways) < 0:
            ways[0] = sum([ways.pop(damage) for damage in list(ways) if damage <= 0])
        return Odds(rolls, ways, most_work - work.left)

    def simulated(self, facts: Names, bonus: int, work: int) -> dict[str, Odds]:
        """The odds of every goal, from as many attacks as the work pays for. The same facts give
        the same dice."""
        matter = *[facts[name] for name in self._matter], bonus
        if found := self._remembered.get(key := (matter, work)):
            return found
        seen = {goal: Counter[int]() for goal in self.goals}
        random, steps, trials = Random(str(list(map(int, matter)))), 0, 0
        costs = [throw.cost * 2 for throw in self._throws.values()]
        each = sum(costs) + sum(3 + self._values[goal].parts // 4 for goal in seen)

        def roller(pool: Pool) -> list[int]:
            nonlocal steps
            throw = self._throws[pool.roll.name]
            steps += 30 + pool.dice + (pool.sides * throw.face_cost if throw.judged_by else 0)
            return random.choices(range(1, pool.sides + 1), k=pool.dice)

        while not trials or (steps < work and trials < _MOST_TRIALS):
            names = self.resolve(facts, bonus, roller).names
            for goal, results in seen.items():
                results[names[goal]] += 1
            steps, trials = steps + each, trials + 1
        found = {goal: Odds(trials, dict(ways), steps, True) for goal, ways in seen.items()}
        self._remember(key, found)
        return found

    def _remember(self, key: object, found: dict[str, Odds]) -> None:
        sizes = (len(odds.ways) * (100 + odds.rolls.bit_length() // 8) for odds in found.values())
        if self._remembered_bytes > _REMEMBERED_BYTES:
            self._remembered, self._remembered_bytes = {}, 0
        self._remembered[key] = found
        self._remembered_bytes += 700 + sum(sizes)

    def _add_value(self, name: str, formula: Formula) -> None:
        condition = name.removeprefix(_GIVES)
        path = ("values", name) if condition == name else ("conditions", condition, "given")
        if name in _OF_A_DIE or name in self._source:
            raise Mistake(f"{quoted(name)} already has a meaning, so a value can't take it.", path)
        linked = self._link(formula, path)
        sources = {self._source.get(read) for read in formula.names}
        if _is_sum(formula.tree) and len(sources) == 1 and (source := sources.pop()):
            self._source[name], self._sums[name] = source, formula
            linked = Linked(itemgetter(name), frozenset({name}), 1)
        self._values[name] = linked
        plain = self._functions[name] = linked.function
        if name in _AMOUNTS:
            self._functions[name] = lambda names: max(0, plain(names))

    def _link(self, formula: Formula, path: tuple[str, ...], *, die: bool = False) -> Linked:
        for name in sorted(formula.names):
            if name in _OF_A_DIE and not die:
                where = "a roll's “succeeds”, “critical”, “fumble”, “reroll” and “explode”"
                raise Mistake(f"{quoted(name)} can be used only in {where}.", path)
            roll, _, output = name.partition(".")
            if f"{roll}.total" in self._source and name not in self._source:
                near = get_close_matches(output, OUTPUTS, n=1, cutoff=0)[0]
                hint = f"Did you mean {quoted(f'{roll}.{near}')}?"
                raise Mistake(f"{quoted(name)} isn't something that a roll gives. {hint}", path)
        values = [self._values[part] for part in formula.parts if part in self._values]
        parts = len(formula.parts) + sum(value.parts for value in values)
        if parts > MOST_PARTS:
            size = f"over {MOST_PARTS} parts, counting those of the values that it reads"
            raise Mistake(f"{quoted(formula.text)} has {size}.", path)
        reads = formula.names.difference(self._values, _OF_A_DIE).union(*(v.reads for v in values))
        return Linked(formula.linked(self._functions), reads, parts)

    def _throw(self, roll: Roll) -> Throw:
        def link(key: str, formula: Formula) -> Linked:
            path = ("rolls", roll.name, key)
            linked = self._link(formula, path, die=key in TESTS)
            for name in sorted(linked.reads.intersection(self._source)):
                if (source := self._source[name]) not in self._throws:
                    problem = f"reads the roll {quoted(source)} before it is rolled"
                    raise Mistake(f"{quoted(formula.text)} {problem}.", path)
            return linked

        if roll.when and not self._throws:
            problem = "The first roll is always made, so it can't have a “when”."
            raise Mistake(problem, ("rolls", roll.name, "when"))
        own = {name: sum_ for name, sum_ in self._sums.items() if self._source[name] == roll.name}
        return Throw(roll, link, own, self._source, first=not self._throws)


class _Known(dict[str, int]):
    """Facts and outputs, and values that are worked out when asked for."""

    values_of: Mapping[str, Function]

    def __missing__(self, name: str) -> int:
        return self.values_of[name](self)


def _in_order(values: Mapping[str, Formula]) -> list[str]:
    """Each value after those that it reads."""
    reads = {name: sorted(formula.names & values.keys()) for name, formula in values.items()}
    try:
        return list(TopologicalSorter(reads).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        chain = ", which reads ".join(map(quoted, circle[1:]))
        problem = f"Values can't go in a circle: {quoted(circle[0])} reads {chain}."
        raise Mistake(problem, ("values", circle[0])) from None


def _is_sum(node: Node) -> bool:
    """Whether each die adds a small share of its own to this."""
    match node:
        case ("add", *parts):
            return all(map(_is_sum, parts))
        case ("multiply", int(times), str(name)) | ("multiply", str(name), int(times)):
            return times <= 10 and _is_sum(name)
    return isinstance(node, str) and node.partition(".")[2] in OUTPUTS[:-2]
