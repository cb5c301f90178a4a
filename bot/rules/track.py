"""Damage Tracks: a row of boxes, some of which carry a loss."""

from dataclasses import dataclass
from itertools import cycle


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
        return sum(loss.amount for loss in self.losses if loss.stat == stat and loss.box <= marks)


@dataclass(frozen=True, slots=True)
class TrackKind:
    """A loss at `every` so many boxes, of each stat in turn. A `first` of −1 is the last box."""

    first: int
    every: int
    loses: tuple[str, ...]
    amount: int = 1

    def track(self, boxes: int) -> DamageTrack:
        first = self.first if self.first > 0 else boxes + 1 + self.first
        places = zip(range(first, boxes + 1, self.every), cycle(self.loses))
        return DamageTrack(boxes, tuple(Loss(at, key, self.amount) for at, key in places if at > 0))
