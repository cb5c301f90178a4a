"""How much thought the AIs may take in one run. It is counted and not timed, so that one seed
gives one result on any machine."""

from dataclasses import dataclass

# A step is a square of a map searched or weighed, or an inch of a line of sight.
STEPS = 1_000_000
# The work of odds has steps of its own.
ODDS = 4_000_000


class OutOfThought(Exception):
    """The odds for the choice under way have used up the budget."""


@dataclass(slots=True)
class Budget:
    """A playtest's is not `limited`, or what was remembered from one game would change the next."""

    limited: bool = True
    steps: int = 0
    odds: int = 0
    rough: bool = False  # only a glance at each attack's odds is left
    simplified: bool = False  # some AI has had to choose simply

    def allows_thought(self) -> bool:
        """Asked before each choice, which is then made in full unless its odds cost too much."""
        self.simplified = self.limited and (self.steps >= STEPS or self.rough)
        return not self.simplified

    def pay_for_odds(self, steps: int) -> None:
        self.odds += steps
        if self.limited and self.odds >= ODDS and not self.rough:
            self.rough = True
            raise OutOfThought
