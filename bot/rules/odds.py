"""Chances, as counts of equally likely rolls."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import call
from typing import Any, NamedTuple

from bot.errors import UserError

# How many rolls some dice have, and each thing that they may show with the number that show it.
# What they show is one output or a tuple of several, as `itemgetter` would give it.
Spread = tuple[int, Sequence[tuple[Any, int]]]
# How many rolls show each tuple of outputs.
Shown = Counter[tuple[int, ...]]
Joins = Sequence[Callable[[int, int], int]]

_PACKED_BITS = 10_000


class Odds(NamedTuple):
    """Of `rolls` possible rolls, or as many `simulated` ones, how many give each result."""

    rolls: int
    ways: dict[int, int]
    steps: int = 0  # the work that it took
    simulated: bool = False

    def chance(self, damage: int) -> Fraction:
        return Fraction(self.ways.get(damage, 0), self.rolls)

    def at_least(self, damage: int) -> Fraction:
        return Fraction(sum(n for dealt, n in self.ways.items() if dealt >= damage), self.rolls)

    @property
    def chance_of_any(self) -> Fraction:
        return 1 - self.chance(0)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(dealt * n for dealt, n in self.ways.items()), self.rolls)


class TooCostly(UserError):
    def __init__(self) -> None:
        super().__init__("This attack can go too many ways to work out its exact odds.")


class Work:
    """Steps are paid for before they are taken. `paid` has tables that need not be made again."""

    __slots__ = ("left", "paid")

    def __init__(self, most: int) -> None:
        self.left = most
        self.paid: dict[object, list[Shown]] = {}

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooCostly


def sums(faces: Sequence[tuple[int, int]], sides: int, dice: int, work: Work) -> Spread:
    """The totals of some dice. `faces` is each worth, from 0 up, and how many faces have it."""
    if dice == 1:
        return sides, faces
    rolls, totals = sides**dice, faces[-1][0] * dice + 1
    width, packed, rows = rolls.bit_length(), 0, []
    if width * totals > _PACKED_BITS:
        work.spend(totals * (1 + len(faces) // 2) * (1 + width // 1_000))
        return rolls, _power(faces, dice)
    # Convolution as one big-integer power: each count gets a field of bits too wide to overflow.
    work.spend(totals)
    for worth, alike in faces:
        packed += alike << width * worth
    packed, field = packed**dice, (1 << width) - 1
    for total in range(totals):
        if ways := packed & field:
            rows.append((total, ways))
        packed >>= width
    return rolls, rows


def _power(faces: Sequence[tuple[int, int]], dice: int) -> list[tuple[int, int]]:
    """J. C. P. Miller's recurrence. One huge power would be slower, and stop every other thread."""
    (least, first), *others = faces
    others, counts = [(worth - least, alike) for worth, alike in others], [first**dice]
    for k in range(1, (faces[-1][0] - least) * dice + 1):
        terms = [(j * (dice + 1) - k) * alike * counts[k - j] for j, alike in others if j <= k]
        counts.append(sum(terms) // (k * first))
    return [(total, ways) for total, ways in enumerate(counts, least * dice) if ways]


def joined(some: Shown, more: Shown, joins: Joins, work: Work) -> Shown:
    """What two lots of dice show together."""
    work.spend(len(some) * len(more) * (2 + len(joins) // 2 + some.total().bit_length() // 1_000))
    shown = Shown()
    for so_far, ways in some.items():
        for face, alike in more.items():
            shown[tuple(map(call, joins, so_far, face))] += ways * alike
    return shown
