"""Damage Tracks: a row of boxes, some of which carry a loss."""

from dataclasses import dataclass
from itertools import cycle
from typing import Literal

TrackStat = Literal["move", "melee", "armor"]


@dataclass(frozen=True, slots=True)
class Loss:
    """What a stat loses while its box, counted from 1, is marked."""

    box: int
    stat: TrackStat
    amount: int

    def __str__(self) -> str:
        return f"{self.stat.title()} −{self.amount}"


@dataclass(frozen=True, slots=True)
class DamageTrack:
    boxes: int
    losses: tuple[Loss, ...] = ()

    def lost(self, stat: TrackStat, marks: int) -> int:
        """How much of a stat is gone with this many boxes marked."""
        return sum(loss.amount for loss in self.losses if loss.stat == stat and loss.box <= marks)


def durable(boxes: int) -> DamageTrack:
    """Loses only Move, near its end."""
    places = (box for box in (boxes - 3, boxes - 1) if box >= 1)
    return DamageTrack(boxes, tuple(Loss(box, "move", 2) for box in places))


def frail(boxes: int) -> DamageTrack:
    """Starts to fall apart at box 5."""
    stats: tuple[TrackStat, ...] = ("melee", "move", "armor")
    places = zip(range(5, boxes + 1, 2), cycle(stats))
    return DamageTrack(boxes, tuple(Loss(box, stat, 1) for box, stat in places))


Stat = TrackStat  # its earlier name
