"""Damage Tracks: a row of boxes, some of which carry a loss."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Loss:
    """What a stat loses while its box, counted from 1, is marked."""

    box: int
    stat: str
    amount: int

    def __str__(self) -> str:
        return f"{self.stat.title()} −{self.amount}"


@dataclass(frozen=True, slots=True)
class DamageTrack:
    boxes: int
    losses: tuple[Loss, ...] = ()

    def lost(self, stat: str, marks: int) -> int:
        """How much of a stat is gone with this many boxes marked."""
        return sum([one.amount for one in self.losses if one.stat == stat and one.box <= marks])
