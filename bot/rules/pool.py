"""Pools of dice, with the modifiers that made them."""

from dataclasses import dataclass
from typing import Literal

Range = Literal["short", "medium", "long"]

_RANGE_DICE: dict[Range | None, int] = {"short": 1, "long": -1}


@dataclass(frozen=True, slots=True)
class Pool:
    """A base number of dice, then each named modifier."""

    base: int
    modifiers: tuple[tuple[str, int], ...] = ()
    cap: int | None = None

    @property
    def total(self) -> int:
        """The plain sum, which may be zero or over the cap."""
        return self.base + sum(dice for _, dice in self.modifiers)

    @property
    def dice(self) -> int:
        return max(1, self.total if self.cap is None else min(self.total, self.cap))


def pool_of(base: int, *modifiers: tuple[str, int], cap: int | None = None) -> Pool:
    """A pool that names only the modifiers that count."""
    return Pool(base, tuple(modifier for modifier in modifiers if modifier[1]), cap)


def range_dice(distance: Range | None) -> int:
    return _RANGE_DICE.get(distance, 0)
