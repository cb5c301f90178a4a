"""Where rolls come from."""

import random
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""


class RandomDice:
    """The operating system's randomness or, given a seed, a repeatable run."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1
