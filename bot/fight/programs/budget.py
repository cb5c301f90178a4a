"""How much thought the AIs may take in one run. It is counted and not timed, so that one seed
gives one result on any machine."""

from dataclasses import dataclass

# A step is a square of a map searched, an inch of a line of sight, or a die of an attack weighed.
STEPS = 1_000_000
# The work of odds has steps of its own.
ODDS = 4_000_000


class OutOfThought(Exception):
    """The odds for the choice under way have used up the budget."""


@dataclass(slots=True)
class Budget:
    steps: int = 0
    odds: int = 0
    simplified: bool = False  # some AI has had to choose simply

    @property
    def rough(self) -> bool:
        """Whether only a glance at each attack's odds is left."""
        return self.odds >= ODDS

    def allows_thought(self) -> bool:
        """Asked before each choice, which is then made in full unless its odds cost too much."""
        self.simplified = self.steps >= STEPS or self.rough
        return not self.simplified

    def pay_for_odds(self, steps: int) -> None:
        if not self.rough:
            self.odds += steps
            if self.rough:
                raise OutOfThought
