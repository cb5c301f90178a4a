"""Taking times fairly, and summing them up."""

import gc
import math
import statistics
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

BLOCK = 25
WARM_UP = 4


@dataclass
class Times:
    """Seconds, in the blocks that they were taken in."""

    blocks: list[list[float]] = field(default_factory=list)

    @property
    def ordered(self) -> list[float]:
        return sorted(time for block in self.blocks for time in block)

    @property
    def median(self) -> float:
        return statistics.median(self.ordered)

    @property
    def p99(self) -> float:
        ordered = self.ordered
        return ordered[math.ceil(0.99 * len(ordered)) - 1]

    def __str__(self) -> str:
        return f"{duration(self.median)} (p99 {duration(self.p99)})"

    def spread_over(self, other: "Times") -> str:
        """The middle half of the ratios between blocks that were taken side by side."""
        pairs = zip(self.blocks, other.blocks, strict=True)
        ratios = [statistics.median(ours) / statistics.median(theirs) for ours, theirs in pairs]
        low, _, high = statistics.quantiles(ratios)
        return f"blocks {low:.2f}–{high:.2f}×"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.3g} µs"


@contextmanager
def undisturbed() -> Iterator[None]:
    """Keep this process's garbage collector out of the times. A bot's own still runs."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def interleaved(
    samplers: Sequence[Callable[[], Awaitable[float]]], blocks: int, size: int = BLOCK
) -> list[Times]:
    """A block from each in turn, with a different one first each time."""
    times = [Times() for _ in samplers]
    with undisturbed():
        for block in range(-WARM_UP, blocks):
            for turn in range(len(samplers)):
                which = (block + turn) % len(samplers)
                taken = [await samplers[which]() for _ in range(size)]
                if block >= 0:
                    times[which].blocks.append(taken)
    return times
