"""The exact distribution of an attack's damage, against icepool's."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from time import perf_counter

import icepool  # type: ignore[import-untyped]

from bot.rules.dinosaur_cowboys import Attack
from bot.rules.odds import Odds

from ._plan import Plan
from ._report import Row
from ._tables import require
from ._timing import interleaved

_ARMOR, _DAMAGE = 7, 2


async def odds(plan: Plan) -> list[Row]:
    return [await _row(plan, dice) for dice in (4, 10, 30)]


async def _row(plan: Plan, dice: int) -> Row:
    exact, oracle = _ours(dice), _icepools(dice)
    require(
        {damage: exact.chance(damage) for damage in exact.ways}
        == {damage: Fraction(ways, oracle.denominator()) for damage, ways in oracle.items()},
        f"The odds of {dice} dice differ from icepool's",
    )
    samplers = [partial(_time, work, dice) for work in (_ours, _icepools)]
    ours, theirs = await interleaved(samplers, plan.blocks)
    ratio = theirs.median / ours.median
    return Row(
        f"Exact odds for {dice} dice, uncached",
        f"{ratio:.1f}× faster",
        str(ours),
        f"icepool: {theirs}",
        f"n = {len(ours.ordered):,}; {theirs.spread_over(ours)}",
    )


def _ours(dice: int) -> Odds:
    return Attack(dice, _ARMOR, _DAMAGE).odds()


def _icepools(dice: int) -> icepool.Die[int]:
    # A die remembers its sums, so this one is made anew each time.
    scores = icepool.d12.map(lambda face: 2 if face == 12 else int(face >= _ARMOR))
    return (dice @ scores).map(lambda hits: hits + _DAMAGE if hits else 0)


async def _time(work: Callable[[int], object], dice: int) -> float:
    start = perf_counter()
    work(dice)
    return perf_counter() - start
