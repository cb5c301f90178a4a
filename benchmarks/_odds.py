"""The exact distribution of an attack's damage, against icepool's.

No result and no sum of dice is remembered on either side, and both start from the pool. Ours keeps
its compiled formulas, and a table of what each face of one die is worth at the number needed.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from time import perf_counter

import icepool  # type: ignore[import-untyped]

from bot.fight.games import GAMES

from ._plan import Plan
from ._report import Row
from ._tables import require
from ._timing import interleaved

_ARMOR, _DAMAGE = 7, 2
_BALLISTIC, _TOUGHNESS, _DEFENCE = 4, 3, 1
_FACTS = {
    "gun": 1,
    "weapon.damage": _DAMAGE,
    "target.armor": _ARMOR,
    "attacker.ballistic": _BALLISTIC,
    "target.toughness": _TOUGHNESS,
    "target.defence": _DEFENCE,
}
_ANY_WORK = 1_000_000


async def odds(plan: Plan) -> list[Row]:
    cowboys = [await _row(plan, "dinosaur-cowboys", _cowboys, dice) for dice in (4, 10, 30)]
    # First Law rolls at most 10 dice.
    return cowboys + [await _row(plan, "first-law", _first_law, dice) for dice in (4, 10)]


async def _row(plan: Plan, key: str, icepools: Callable[[int], icepool.Die[int]], dice: int) -> Row:
    attack = GAMES[key].attack
    facts = {name: _FACTS.get(name, 0) for name in attack.facts} | {"weapon.attacks": dice}
    work = partial(attack.fresh_odds, facts, 0, _ANY_WORK), partial(icepools, dice)
    exact, oracle = work[0](), work[1]()
    require(
        {damage: exact.chance(damage) for damage in exact.ways}
        == {damage: Fraction(ways, oracle.denominator()) for damage, ways in oracle.items()},
        f"The odds of {dice} dice differ from icepool's",
    )
    ours, theirs = await interleaved([partial(_time, each) for each in work], plan.blocks)
    ratio = theirs.median / ours.median
    return Row(
        f"Exact odds for {dice} dice in {GAMES[key].title}, keeping only one die's table",
        f"{ratio:.1f}× faster",
        str(ours),
        f"icepool: {theirs}",
        f"n = {len(ours.ordered):,}; {theirs.spread_over(ours)}",
    )


# A die remembers its sums, so these are made anew each time.
def _cowboys(dice: int) -> icepool.Die[int]:
    scores = icepool.d12.map(lambda face: 2 if face == 12 else int(face >= _ARMOR))
    return (dice @ scores).map(lambda hits: hits + _DAMAGE if hits else 0)


def _first_law(dice: int) -> icepool.Die[int]:
    hits = dice @ icepool.d6.map(lambda face: int(face < _BALLISTIC))
    saves = _DEFENCE @ icepool.d6.map(lambda face: int(face < _TOUGHNESS))
    return (hits - saves).map(lambda wounds: max(0, wounds))


async def _time(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start
