"""Exact chances, as counts of equally likely rolls."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from operator import add, call
from typing import Any, NamedTuple

from bot.errors import UserError

# How many rolls some dice have, and each thing that they may show with the number that show it.
# What they show is one output or a tuple of several, as `itemgetter` would give it.
Spread = tuple[int, Sequence[tuple[Any, int]]]


class Odds(NamedTuple):
    """Of `rolls` possible rolls, how many give each result."""

    rolls: int
    ways: dict[int, int]

    def chance(self, damage: int) -> Fraction:
        return Fraction(self.ways.get(damage, 0), self.rolls)

    def at_least(self, damage: int) -> Fraction:
        return Fraction(sum(n for dealt, n in self.ways.items() if dealt >= damage), self.rolls)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(dealt * n for dealt, n in self.ways.items()), self.rolls)


class TooCostly(UserError):
    """Exact odds would take more work than was allowed."""


class Work:
    """Steps are paid for before they are taken."""

    def __init__(self, most: int) -> None:
        self._left = most

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooCostly("This attack can go too many ways to work out its exact odds.")


def sums(faces: Sequence[tuple[int, int]], sides: int, dice: int, work: Work) -> Spread:
    """The totals of some dice. `faces` is each worth, from 0 up, and how many faces have it."""
    if dice == 1:
        return sides, faces
    # Convolution as one big-integer power: each count gets a field of bits too wide to overflow.
    rolls, totals = sides**dice, faces[-1][0] * dice + 1
    width, packed, rows = rolls.bit_length(), 0, []
    work.spend(totals * (1 + width * totals // 10_000))
    for worth, alike in faces:
        packed += alike << width * worth
    packed, field = packed**dice, (1 << width) - 1
    for total in range(totals):
        if ways := packed & field:
            rows.append((total, ways))
        packed >>= width
    return rolls, rows


def together(scores: dict[str, list[int]], dice: int, work: Work) -> Spread:
    """Several outputs of the same dice, which are thrown one at a time."""
    ends = {"highest": max, "lowest": min}
    joins = [ends.get(name.partition(".")[2], add) for name in scores]
    faces = Counter(zip(*scores.values(), strict=True))
    shown = faces
    for _ in range(dice - 1):
        work.spend(len(shown) * len(faces) * (2 + len(joins) // 2))
        before, shown = shown, Counter()
        for so_far, ways in before.items():
            for face, alike in faces.items():
                shown[tuple(map(call, joins, so_far, face))] += ways * alike
    rows = [(row if len(row) > 1 else row[0], ways) for row, ways in shown.items()]
    return shown.total(), rows
