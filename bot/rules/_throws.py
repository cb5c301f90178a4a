"""One roll of an attack: its pool, how its dice fall, and every way that they might."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import gcd
from operator import add, itemgetter
from typing import NamedTuple

from bot import limits
from bot.errors import quoted
from bot.rules.formulas import Formula, Function, Names, read_formula
from bot.rules.odds import Joins, Shown, Spread, Work, joined, sums

MOST_SIDES = 100
MOST_ADDED = 5  # by one die, each by the one before
OUTPUTS = ("successes", "failures", "criticals", "fumbles", "total", "highest", "lowest")
TESTS = ("succeeds", "critical", "fumble", "reroll", "explode")
_ENDS = {"highest": max, "lowest": min}

Terms = tuple[tuple[str, Formula], ...]
_Kinds = tuple[frozenset[int], frozenset[int], frozenset[int], frozenset[int], frozenset[int]]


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

    @property
    def counts(self) -> bool:
        """Whether its dice succeed or fail, and aren't only numbers."""
        return bool(self.needs or self.succeeds)


@dataclass(slots=True)
class Pool:
    """A roll's dice. `total` is the sum of the terms, and `dice` is that within its bounds.

    A roller is also given one for each lot of rerolls or added dice, with that `purpose`. Each of
    its dice has a place, which stays the same however the other dice fall.
    """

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
    rerolls: frozenset[int]
    explodes: frozenset[int]
    purpose: str = ""
    places: Sequence[int] = ()


Roller = Callable[[Pool], Sequence[int]]


class Fall(NamedTuple):
    """The faces that stand, with the added dice last. `was` has the rerolled ones, by index."""

    pool: Pool
    faces: tuple[int, ...]
    was: dict[int, int]


def fall(pool: Pool, roller: Roller) -> Fall:
    """The pool, then its rerolls, then the dice that it adds, then their rerolls, and so on."""

    if not (pool.rerolls or pool.explodes):
        return Fall(pool, tuple(roller(pool)), {})

    def more(purpose: str, places: Sequence[int]) -> Sequence[int]:
        return roller(replace(pool, dice=len(places), purpose=purpose, places=places))

    faces: list[int] = []
    places: Sequence[int] = range(pool.dice)
    was = {}
    for depth in range(MOST_ADDED + 1):
        lot = list(more("added dice", places) if depth else roller(pool))
        if again := [index for index, face in enumerate(lot) if face in pool.rerolls]:
            for index, face in zip(again, more("rerolls", [places[i] for i in again]), strict=True):
                was[len(faces) + index], lot[index] = lot[index], face
        faces += lot
        bursts = [at for at, face in zip(places, lot, strict=True) if face in pool.explodes]
        if not (places := [at + limits.ATTACK_DICE for at in bursts]):
            break
    return Fall(pool, tuple(faces), was)


@dataclass(frozen=True, slots=True)
class Linked:
    """A formula with the values that it reads worked in. `reads` is facts and rolls' outputs."""

    function: Function
    reads: frozenset[str]
    parts: int


class Die:
    """Which faces pass each of the `TESTS`, and what each face is worth to each output."""

    def __init__(self, sides: int, needs: int, kinds: _Kinds, scores: dict[str, list[int]]) -> None:
        self.sides, self.needs, self.kinds, self._scores = sides, needs, kinds, scores
        rerolls, self._explodes = kinds[-2:]
        # How often each face stands: at once, or in place of any that is rolled again.
        often = [sides * (face not in rerolls) + len(rerolls) for face in range(1, sides + 1)]
        common = gcd(*often)
        self._weights, self._rolls = [n // common for n in often], sum(often) // common
        self._summed: dict[str, list[tuple[int, int]]] = {}

    def spread(self, wanted: list[str], dice: int, work: Work) -> Spread:
        if len(wanted) == 1 and (faces := self._summed.get(wanted[0])):
            return sums(faces, self._rolls, dice, work)
        joins: Joins = [_ENDS.get(name.partition(".")[2], add) for name in wanted]
        if not (pools := work.paid.get(key := (self, *wanted))):
            pools = work.paid[key] = [self._with_those_it_adds(wanted, joins, work)]
        if joins == [add]:
            faces = sorted((worth, ways) for (worth,), ways in pools[0].items())
            if not self._explodes:
                self._summed[wanted[0]] = faces
            return sums(faces, pools[0].total(), dice, work)
        while len(pools) < dice:
            pools.append(joined(pools[-1], pools[0], joins, work))
        rows = [(row if len(row) > 1 else row[0], ways) for row, ways in pools[dice - 1].items()]
        return pools[dice - 1].total(), rows

    def _with_those_it_adds(self, wanted: list[str], joins: Joins, work: Work) -> Shown:
        stops, bursts = Shown(), Shown()
        for face, row in enumerate(zip(*map(self._scores.__getitem__, wanted), strict=True), 1):
            (bursts if face in self._explodes else stops)[row] += self._weights[face - 1]
        shown = stops + bursts
        for _ in range(MOST_ADDED if bursts else 0):
            rolls = shown.total()
            shown = joined(shown, bursts, joins, work)
            shown.update({row: ways * rolls for row, ways in stops.items()})
        return shown


class Throw:
    """A roll, ready to be made."""

    def __init__(
        self,
        roll: Roll,
        link: Callable[[str, Formula], Linked],
        own_sums: Mapping[str, Formula],
        outputs: Mapping[str, str],
        *,
        first: bool,
    ) -> None:
        self.roll, self._first, self._sums = roll, first, own_sums
        self._outputs = [f"{roll.name}.{output}" for output in OUTPUTS]
        self.nothing = dict.fromkeys([*self._outputs, *own_sums], 0)
        self._fewest = int(first) if roll.min_dice is None else max(0, roll.min_dice)
        # Nobody can mend a later pool that is too big, so it is cut down and not refused.
        self._most = roll.max_dice or (None if first else limits.ATTACK_DICE)
        when, sides = link("when", roll.when or read_formula(1)), link("die", roll.die)
        dice = [(label, link("dice", formula)) for label, formula in roll.dice]
        needs = [(label, link("needs", formula)) for label, formula in roll.needs]
        usual = {key: read_formula("face >= needs" if key == "succeeds" else 0) for key in TESTS}
        tests = [link(key, getattr(roll, key) or usual[key]) for key in TESTS]
        self.when, self._sides = when.function if roll.when else None, sides.function
        self._dice = [(label, each.function) for label, each in dice]
        self._needs = [(label, each.function) for label, each in needs]
        self._tests = [each.function for each in tests]
        self._tests_read = sorted({name for each in tests for name in each.reads})
        die, count = [sides, *(each for _, each in needs), *tests], [each for _, each in dice]
        self._pool_reads = sorted({name for each in die + count for name in each.reads})
        self.read = _getter(self._pool_reads)

        def earlier(parts: list[Linked]) -> list[str]:
            return sorted({outputs[n] for each in parts for n in each.reads if n in outputs})

        # The earlier rolls that decide whether it is made, how many dice it has, and their worth.
        self.made_by, self.counted_by, self.judged_by = map(earlier, ([when], count, die))
        self.known = not (self.counted_by or self.judged_by)
        self.reads = when.reads.union(self._pool_reads)
        self.cost = 3 + sum(each.parts for each in [when, *die, *count]) // 8
        self.face_cost = 2 * self.cost + sum(len(sum_.parts) for sum_ in own_sums.values()) // 3
        self._die = lru_cache(maxsize=256)(self._new_die)
        self._pool = lru_cache(maxsize=256)(self._new_pool)
        self.shape = lru_cache(maxsize=256)(self._new_shape)

    def _new_shape(self, bonus: int, read: tuple[int, ...]) -> tuple[Die, int]:
        """Which die is rolled, and how many. An attack asks for its card, its roll and its odds."""
        names = dict(zip(self._pool_reads, read, strict=True))
        dice = bonus * self._first + sum(term(names) for _, term in self._dice)
        needs = sum(term(names) for _, term in self._needs)
        dice = max(self._fewest, min(dice, self._most or dice))
        if dice > limits.ATTACK_DICE:
            limits.within("The number of dice in an attack", dice, 1, limits.ATTACK_DICE, "bonus:")
        return self._die(self._sides(names), needs, *map(names.__getitem__, self._tests_read)), dice

    def pool(self, names: Names, bonus: int) -> Pool:
        return self._pool(bonus, self.read(names))

    def _new_pool(self, bonus: int, read: tuple[int, ...]) -> Pool:
        (die, dice), names = self.shape(bonus, read), dict(zip(self._pool_reads, read, strict=True))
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

    def _new_die(self, sides: int, needs: int, *read: int) -> Die:
        what = f"The number of sides on the die {quoted(self.roll.die.text)}"
        faces = range(1, limits.within(what, sides, 1, MOST_SIDES) + 1)
        names = dict(zip(self._tests_read, read, strict=True), needs=needs)
        cases = [names | {"face": face} for face in faces]
        hits, criticals, fumbles, rerolls, explodes = (
            frozenset(case["face"] for case in cases if test(case)) for test in self._tests
        )
        kinds = hits | criticals, criticals, fumbles, rerolls, explodes
        shown = [self.outputs([face], *kinds[:3]) for face in faces]
        scores = {name: [each[name] for each in shown] for name in self.nothing}
        return Die(sides, needs, kinds, scores)


def _getter(keys: Sequence[str]) -> Callable[[Names], tuple[int, ...]]:
    return itemgetter(*keys) if len(keys) > 1 else lambda names: tuple([names[k] for k in keys])
