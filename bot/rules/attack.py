"""A game's attack: its pools, its result and its exact odds, all from the same rolls."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from math import gcd
from operator import itemgetter
from typing import Any

from bot import limits
from bot.errors import UserError, quoted
from bot.rules.formulas import Formula, Function, Names, Node, read_formula
from bot.rules.odds import Odds, Spread, TooCostly, Work, sums, together

MOST_SIDES = 100
MOST_PARTS = 500  # in a formula, counting those of a value each time that it is read
OUTPUTS = ("successes", "failures", "criticals", "fumbles", "total", "highest", "lowest")
GOALS = ("damage", "empties")  # the values that have odds
_OF_A_DIE = frozenset({"face", "needs"})

Terms = tuple[tuple[str, Formula], ...]
# How many rolls there are, and how many lead to each state.
_Tally = tuple[int, dict[Any, int]]


@dataclass(frozen=True, kw_only=True)
class Roll:
    name: str
    die: Formula
    dice: Terms
    needs: Terms = ()
    min_dice: int | None = None
    max_dice: int | None = None
    when: Formula | None = None
    by_target: bool = False
    succeeds: Formula | None = None
    critical: Formula | None = None
    fumble: Formula | None = None
    reroll: Formula | None = None
    explode: Formula | None = None


@dataclass(slots=True)
class Pool:
    """A roll's dice. `total` is the sum of the terms, and `dice` is that within its bounds."""

    roll: Roll
    sides: int
    terms: tuple[tuple[str, int], ...]
    total: int
    dice: int
    needs: int
    needs_terms: tuple[tuple[str, int], ...]
    successes: frozenset[int]
    criticals: frozenset[int]
    fumbles: frozenset[int]


@dataclass(frozen=True, slots=True)
class Outcome:
    rolled: list[tuple[Pool, tuple[int, ...]]]
    names: Names
    damage: int
    empties: bool


class Mistake(UserError):
    """A fault in a game, and the keys that lead to it."""

    def __init__(self, message: str, path: tuple[str, ...]) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True, slots=True)
class _Linked:
    """A formula with the values that it reads worked in. `reads` is facts and rolls' outputs."""

    function: Function
    reads: frozenset[str]
    parts: int


class Attack:
    def __init__(self, rolls: Sequence[Roll], values: Mapping[str, Formula]) -> None:
        self.rolls = tuple(rolls)
        self._values: dict[str, _Linked] = {}
        self._functions: dict[str, Function] = {}
        # Which roll gives each output. A value that only adds up one roll's outputs is one more.
        self._source = {f"{roll.name}.{out}": roll.name for roll in rolls for out in OUTPUTS}
        self._sums: dict[str, Formula] = {}
        for name in _in_order(values):
            self._add_value(name, values[name])
        self._throws: dict[str, _Throw] = {}
        for roll in rolls:
            self._throws[roll.name] = self._throw(roll)
        read = [each.reads for each in self._values.values()]
        read += [throw.reads for throw in self._throws.values()]
        self.facts = frozenset[str]().union(*read).difference(self._source)
        self._plans = {goal: self._plan(goal) for goal in GOALS if goal in values}
        self._matter = sorted(frozenset[str]().union(*map(self.reads, self._plans)))
        self._remembered = lru_cache(maxsize=1024)(self._odds_or_refusal)

    def reads(self, name: str, *, rolls: bool = True) -> frozenset[str]:
        """The facts that a value depends on, through values and, unless told not to, rolls."""
        read = set(self._values[name].reads if name in self._values else {name})
        for throw in reversed(self._throws.values() if rolls else ()):
            if not read.isdisjoint(throw.nothing):
                read |= throw.reads
        return frozenset(read.difference(self._source))

    def pools(self, facts: Names, bonus: int) -> list[Pool]:
        """The pools that are known before any die is rolled."""
        first, *later = self._throws.values()
        pools = [first.pool(facts, bonus)]
        for throw in later:
            if throw.known:
                with suppress(UserError):  # it may never be rolled
                    pools.append(throw.pool(facts, bonus))
        return pools

    def resolve(self, facts: Names, bonus: int, roller: Callable[[Pool], Sequence[int]]) -> Outcome:
        names, rolled = _Known(facts), []
        names.values_of = self._functions
        for throw in self._throws.values():
            names.update(throw.nothing)
            made = not throw.when or throw.when(names)
            if made and (pool := throw.pool(names, bonus)).dice:
                faces = tuple(roller(pool))
                rolled.append((pool, faces))
                names.update(throw.outputs(faces, pool.successes, pool.criticals, pool.fumbles))
        empties = "empties" in self._values and names["empties"] != 0
        return Outcome(rolled, names, names["damage"], empties)

    def odds(self, facts: Names, bonus: int, most_work: int, of: str = "damage") -> Odds:
        """Of the damage, or of `empties`."""
        matter = tuple([facts[name] for name in self._matter])
        found = self._remembered(matter, bonus, most_work, of)
        if isinstance(found, str):
            raise TooCostly(found)
        return found

    def fresh_odds(self, facts: Names, bonus: int, most_work: int, of: str = "damage") -> Odds:
        """The odds, worked out even if they are remembered."""
        if not (steps := self._plans.get(of)):
            return Odds(1, {self._functions[of](facts) if of in self._functions else 0: 1})
        names, work = {**facts}, Work(most_work)
        tally: _Tally = 1, {(): 1}
        for step in steps:
            tally = step.after(tally, names, bonus, work)
        rolls, ways = tally
        if of == "damage" and min(ways) < 0:
            ways[0] = sum([ways.pop(damage) for damage in list(ways) if damage <= 0])
        return Odds(rolls, ways)

    def _odds_or_refusal(
        self, facts: tuple[int, ...], bonus: int, most_work: int, of: str
    ) -> Odds | str:
        names = dict(zip(self._matter, facts, strict=True))
        try:
            return self.fresh_odds(names, bonus, most_work, of)
        except TooCostly as error:
            return error.message

    def _plan(self, goal: str) -> list["_Step"]:
        """The rolls that bear on a value, worked back from it to find what each must carry."""
        value, steps = self._values[goal], []
        keep: Callable[[Names], Any] = value.function
        carried, cost = value.reads.intersection(self._source), 1 + value.parts // 8
        for throw in reversed(self._throws.values()):
            if wanted := carried.intersection(throw.nothing):
                carried = (carried - wanted | throw.reads).intersection(self._source)
                held = sorted(carried)
                unrolled: Spread = 1, [(itemgetter(*wanted)(throw.nothing), 1)]
                steps.append(_Step(throw, held, sorted(wanted), unrolled, keep, cost))
                keep, cost = itemgetter(*held or [""]), 1 + len(held) // 4
        return steps[::-1]

    def _add_value(self, name: str, formula: Formula) -> None:
        path = ("values", name)
        if name in _OF_A_DIE or name in self._source:
            raise Mistake(f"{quoted(name)} already has a meaning, so a value can't take it.", path)
        linked = self._link(formula, path)
        sources = {self._source.get(read) for read in formula.names}
        if _is_sum(formula.tree) and len(sources) == 1 and (source := sources.pop()):
            self._source[name], self._sums[name] = source, formula
            linked = _Linked(itemgetter(name), frozenset({name}), 1)
        self._values[name] = linked
        plain = self._functions[name] = linked.function
        if name == "damage":
            self._functions[name] = lambda names: max(0, plain(names))

    def _link(self, formula: Formula, path: tuple[str, ...], *, die: bool = False) -> _Linked:
        for name in sorted(formula.names):
            if name in _OF_A_DIE and not die:
                where = "a roll's “succeeds”, “critical” and “fumble”"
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
        return _Linked(formula.linked(self._functions), reads, parts)

    def _throw(self, roll: Roll) -> "_Throw":
        def link(key: str, formula: Formula) -> _Linked:
            path = ("rolls", roll.name, key)
            linked = self._link(formula, path, die=key in ("succeeds", "critical", "fumble"))
            for name in sorted(linked.reads.intersection(self._source)):
                if (source := self._source[name]) not in self._throws:
                    problem = f"reads the roll {quoted(source)} before it is rolled"
                    raise Mistake(f"{quoted(formula.text)} {problem}.", path)
            return linked

        if roll.when and not self._throws:
            problem = "The first roll is always made, so it can't have a “when”."
            raise Mistake(problem, ("rolls", roll.name, "when"))
        own = {name: sum_ for name, sum_ in self._sums.items() if self._source[name] == roll.name}
        return _Throw(roll, link, own, self._source, first=not self._throws)


@dataclass(frozen=True, eq=False, slots=True)
class _Die:
    """Which faces count, and what each face is worth to each output."""

    sides: int
    needs: int
    kinds: tuple[frozenset[int], frozenset[int], frozenset[int]]
    scores: dict[str, list[int]]
    summed: dict[str, list[tuple[int, int]]]  # how many faces have each worth, where worths add up

    def spread(self, wanted: list[str], dice: int, work: Work) -> Spread:
        if len(wanted) == 1 and (faces := self.summed.get(wanted[0])):
            return sums(faces, self.sides, dice, work)
        return together({name: self.scores[name] for name in wanted}, dice, work)


class _Throw:
    """A roll, ready to be made."""

    def __init__(
        self,
        roll: Roll,
        link: Callable[[str, Formula], _Linked],
        own_sums: Mapping[str, Formula],
        outputs: Mapping[str, str],
        *,
        first: bool,
    ) -> None:
        self.roll, self._first, self._sums = roll, first, own_sums
        self._outputs = [f"{roll.name}.{output}" for output in OUTPUTS]
        self.nothing = dict.fromkeys([*self._outputs, *own_sums], 0)
        self._fewest = int(first) if roll.min_dice is None else max(0, roll.min_dice)
        when, sides = link("when", roll.when or read_formula(1)), link("die", roll.die)
        dice = [(label, link("dice", formula)) for label, formula in roll.dice]
        needs = [(label, link("needs", formula)) for label, formula in roll.needs]
        tests = [
            link("succeeds", roll.succeeds or read_formula("face >= needs")),
            link("critical", roll.critical or read_formula(0)),
            link("fumble", roll.fumble or read_formula(0)),
        ]
        self.when, self._sides = when.function if roll.when else None, sides.function
        self._dice = [(label, each.function) for label, each in dice]
        self._needs = [(label, each.function) for label, each in needs]
        self._tests = [each.function for each in tests]
        self._tests_read = sorted({name for each in tests for name in each.reads})
        pool = [sides, *(each for _, each in dice + needs), *tests]
        self._pool_reads = sorted({name for each in pool for name in each.reads})
        self.read = _getter(self._pool_reads)
        self.known = outputs.keys().isdisjoint(self._pool_reads)
        self.reads = when.reads.union(self._pool_reads)
        self.cost = 3 + sum(each.parts for each in [when, *pool]) // 8
        self.face_cost = 2 * self.cost + sum(len(sum_.parts) for sum_ in own_sums.values()) // 3
        self._die = lru_cache(maxsize=256)(self._new_die)
        self.shape = lru_cache(maxsize=256)(self._new_shape)

    def _new_shape(self, bonus: int, read: tuple[int, ...]) -> tuple[_Die, int]:
        """Which die is rolled, and how many. An attack asks for its card, its roll and its odds."""
        names = dict(zip(self._pool_reads, read, strict=True))
        dice = bonus * self._first + sum(term(names) for _, term in self._dice)
        needs = sum(term(names) for _, term in self._needs)
        dice = max(self._fewest, min(dice, self.roll.max_dice or dice))
        if dice > limits.ATTACK_DICE:
            limits.within("The number of dice in an attack", dice, 1, limits.ATTACK_DICE, "bonus:")
        return self._die(self._sides(names), needs, *map(names.__getitem__, self._tests_read)), dice

    def pool(self, names: Names, bonus: int) -> Pool:
        die, dice = self.shape(bonus, self.read(names))
        terms = [(label, term(names)) for label, term in self._dice]
        terms += [("bonus", bonus)] if self._first else []
        needs = tuple([(label, term(names)) for label, term in self._needs])
        total = sum([n for _, n in terms])
        return Pool(self.roll, die.sides, tuple(terms), total, dice, die.needs, needs, *die.kinds)

    def outputs(self, faces: Sequence[int], *kinds: frozenset[int]) -> dict[str, int]:
        hits, criticals, fumbles = [sum(map(kind.__contains__, faces)) for kind in kinds]
        counts = hits, len(faces) - hits, criticals, fumbles, sum(faces), max(faces), min(faces)
        outputs = dict(zip(self._outputs, counts, strict=True))
        for name, formula in self._sums.items():
            outputs[name] = formula.value(outputs)
        return outputs

    def _new_die(self, sides: int, needs: int, *read: int) -> _Die:
        what = f"The number of sides on the die {quoted(self.roll.die.text)}"
        faces = range(1, limits.within(what, sides, 1, MOST_SIDES) + 1)
        names = dict(zip(self._tests_read, read, strict=True), needs=needs)
        hits, criticals, fumbles = (
            frozenset(face for face in faces if test(names | {"face": face}))
            for test in self._tests
        )
        kinds = hits | criticals, criticals, fumbles
        shown = [self.outputs([face], *kinds) for face in faces]
        scores = {name: [each[name] for each in shown] for name in self.nothing}
        adding = (name for name in scores if name not in self._outputs[-2:])
        summed = {name: sorted(Counter(scores[name]).items()) for name in adding}
        return _Die(sides, needs, kinds, scores, summed)


@dataclass(frozen=True, slots=True)
class _Step:
    """One roll's part in the odds."""

    throw: _Throw
    held: list[str]  # earlier rolls' outputs that are still to be read
    wanted: list[str]  # its own that will be read
    unrolled: Spread
    keep: Callable[[Names], Any]  # what the next step holds or, at the last, the goal
    cost: int  # of keeping one result

    def after(self, tally: _Tally, names: dict[str, int], bonus: int, work: Work) -> _Tally:
        throw, held, wanted, keep = self.throw, self.held, self.wanted, self.keep
        rolls, before = tally
        states: dict[Any, int] = {}
        spreads: dict[tuple[_Die, int], Spread] = {}
        # One output is held or shown as itself, and several as a tuple.
        one_held, one_wanted = len(held) == 1 and held[0], len(wanted) == 1 and wanted[0]
        common, rolled, cost = 1, None, self.cost + rolls.bit_length() // 500
        when, steps = throw.when, len(before) * throw.cost
        for state, ways in before.items():
            if one_held:
                names[one_held] = state
            elif held:
                names.update(zip(held, state, strict=True))
            if when and not when(names):
                total, rows = self.unrolled
            elif rolled:
                total, rows = rolled
            else:
                die, dice = shape = throw.shape(bonus, throw.read(names))
                if not (spread := spreads.get(shape)):
                    spread = die.spread(wanted, dice, work) if dice else self.unrolled
                    spreads[shape] = spread
                    steps += die.sides * throw.face_cost
                total, rows = spread
                rolled = spread if throw.known else None  # then all states are paid for at once
                work.spend(steps + len(rows) * cost * (len(before) if rolled else 1))
                steps = 0
            if not states:
                common = total
            elif total != common:  # pools differ in size, so all are counted as parts of one number
                if common % total:
                    steps += len(states) // 2
                    finer = total // gcd(common, total)
                    common *= finer
                    for kept in states:
                        states[kept] *= finer
                ways *= common // total
            for shown, n in rows:
                if one_wanted:
                    names[one_wanted] = shown
                else:
                    names.update(zip(wanted, shown, strict=True))
                if (kept := keep(names)) in states:
                    states[kept] += ways * n
                else:
                    states[kept] = ways * n
        return rolls * common, states


class _Known(dict[str, int]):
    """Facts and outputs, and values that are worked out when asked for."""

    values_of: Mapping[str, Function]

    def __missing__(self, name: str) -> int:
        return self.values_of[name](self)


def _getter(keys: Sequence[str]) -> Callable[[Names], tuple[int, ...]]:
    return itemgetter(*keys) if len(keys) > 1 else lambda names: tuple([names[k] for k in keys])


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
