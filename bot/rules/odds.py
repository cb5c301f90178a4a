"""Exact chances, as counts of equally likely rolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add, call

from bot.errors import UserError

# What some dice may show, each with the number of rolls that show it.
Spread = list[tuple[dict[str, int], int]]


@dataclass(frozen=True, slots=True)
class Odds:
    """Of `rolls` possible rolls, how many deal each damage and how many empty the gun."""

    rolls: int
    ways: dict[int, int]
    emptying: int = 0

    def chance(self, damage: int) -> Fraction:
        return Fraction(self.ways.get(damage, 0), self.rolls)

    def at_least(self, damage: int) -> Fraction:
        return Fraction(sum(n for dealt, n in self.ways.items() if dealt >= damage), self.rolls)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(dealt * n for dealt, n in self.ways.items()), self.rolls)

    @property
    def empties(self) -> Fraction:
        return Fraction(self.emptying, self.rolls)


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


def sums(name: str, scores: Sequence[int], dice: int, work: Work) -> Spread:
    """The totals of dice whose faces are worth `scores`, none of them below 0."""
    # Convolution as one big-integer power: each count gets a field of bits too wide to overflow.
    width, totals = (len(scores) ** dice).bit_length(), max(scores) * dice + 1
    work.spend(len(scores) // 8 + totals * (1 + width * totals // 10_000))
    packed = sum([1 << width * score for score in scores]) ** dice
    field = (1 << width) - 1
    return [({name: n}, ways) for n in range(totals) if (ways := packed >> width * n & field)]


def together(scores: dict[str, Sequence[int]], dice: int, work: Work) -> Spread:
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
    return [(dict(zip(scores, row, strict=True)), ways) for row, ways in shown.items()]
