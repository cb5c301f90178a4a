"""Exact chances, as counts of equally likely rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction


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


def ways_to_score(scores: Sequence[int], dice: int) -> list[int]:
    """For dice whose faces are worth `scores`, how many rolls add up to 0, 1, 2 and so on."""
    # Convolution as one big-integer power: each count gets a field of bits too wide to overflow.
    width = (len(scores) ** dice).bit_length()
    packed = sum(1 << (width * score) for score in scores) ** dice
    field = (1 << width) - 1
    return [(packed >> (width * total)) & field for total in range(max(scores) * dice + 1)]
