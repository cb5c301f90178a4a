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
from bot.fight.games.plans import WHEN_ASKED

from ._plan import Plan
from ._report import Row
from ._tables import require
from ._timing import duration, interleaved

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
_FORTY_DICE = {
    "gun": 1,
    "attacker.skill": 3,
    "attacker.veteran": 1,
    "weapon.attacks": 40,
    "weapon.burst": 1,
    "weapon.shred": 1,
    "weapon.strength": 4,
    "weapon.damage_dice": 1,
    "weapon.damage_sides": 6,
    "target.toughness": 4,
    "target.save": 4,
}
_ANY_WORK = 1_000_000


async def odds(plan: Plan) -> list[Row]:
    cowboys = [await _row(plan, "dinosaur-cowboys", _cowboys, dice) for dice in (4, 10, 30)]
    # First Law rolls at most 10 dice.
    return cowboys + [await _row(plan, "first-law", _first_law, dice) for dice in (4, 10)]


async def four_rolls(plan: Plan) -> list[Row]:
    """Within the work that `/odds` may take. Nothing is remembered but the dice's tables."""
    attack = GAMES["airlock-nine"].attack
    facts = dict.fromkeys(attack.facts, 0) | _FORTY_DICE
    work = partial(attack.fresh_odds, facts, 0, WHEN_ASKED)
    d6, added = icepool.d6.reroll([1], depth=1), icepool.Die([0])
    for _ in range(6):
        added = d6.map({face: int(face >= 3) for face in range(1, 6)} | {6: 1 + added})
    # The hits, of which 100 at most are rolled, then wounds, failed saves and a d6 for each.
    mean = (40 @ added).clip(0, 100).mean() * Fraction(3, 4) * Fraction(1, 2) * Fraction(7, 2)
    require(work().mean == mean, "The mean of four rolls is wrong")
    (times,) = await interleaved([partial(_time, work)], plan.blocks, size=1)
    title = "Exact odds for 40 dice through four rolls, with rerolls and exploding sixes"
    notes = f"n = {len(times.ordered)}; {work().steps:,} of {WHEN_ASKED:,} steps"
    return [Row(title, duration(times.median), str(times), "", notes)]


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
