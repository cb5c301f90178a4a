"""An attack's odds, counted from roll to roll."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import gcd
from operator import itemgetter
from typing import Any

from bot.rules._throws import Die, Linked, Throw
from bot.rules.formulas import Names
from bot.rules.odds import Spread, Work

# How many rolls there are, and how many lead to each state.
Tally = tuple[int, dict[Any, int]]

_FEW = 12
_PRECISION = 14


@dataclass(frozen=True, slots=True)
class Step:
    """One roll's part in the odds."""

    throw: Throw
    held: list[str]  # earlier rolls' outputs that are still to be read
    wanted: list[str]  # its own that will be read
    unrolled: Spread
    keep: Callable[[Names], Any]  # what the next step holds or, at the last, the goal
    cost: int  # of keeping one result

    def after(self, tally: Tally, names: dict[str, int], bonus: int, work: Work) -> Tally:
        throw, held, wanted, keep = self.throw, self.held, self.wanted, self.keep
        rolls, before = tally
        states: dict[Any, int] = {}
        spreads: dict[tuple[Die, int], Spread] = {}
        # One output is held or shown as itself, and several as a tuple.
        one_held, one_wanted = len(held) == 1 and held[0], len(wanted) == 1 and wanted[0]
        common, rolled, last, long = 1, None, None, rolls.bit_length() // 500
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
                    if die is not last:
                        steps, last = steps + die.sides * throw.face_cost, die
                total, rows = spread
                cost = self.cost + long * (1 + total.bit_length() // 300) if long else self.cost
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


def steps_to(value: Linked, throws: Iterable[Throw], outputs: Mapping[str, str]) -> list[Step]:
    """The rolls that bear on a value, worked back from it to find what each must carry."""
    keep: Callable[[Names], Any] = value.function
    steps, carried, cost = [], value.reads.intersection(outputs), 1 + value.parts // 8
    for throw in reversed(list(throws)):
        if wanted := carried.intersection(throw.nothing):
            carried = (carried - wanted | throw.reads).intersection(outputs)
            held = sorted(carried)
            unrolled: Spread = 1, [(itemgetter(*wanted)(throw.nothing), 1)]
            steps.append(Step(throw, held, sorted(wanted), unrolled, keep, cost))
            keep, cost = itemgetter(*held or [""]), 1 + len(held) // 4
    return steps[::-1]


def rounded(tally: Tally) -> Tally:
    """Without its freak states, which are most of the work where dice explode."""
    if len(states := tally[1]) <= _FEW:
        return tally
    most = max(states.values())
    states = {state: n for state, ways in states.items() if (n := (ways << _PRECISION) // most)}
    return sum(states.values()), states
