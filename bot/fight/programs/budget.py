"""How much thought the AIs may take in one run. It is counted and not timed, so that one seed
gives one result on any machine."""

from dataclasses import dataclass

# A step is a square of a map searched, an inch of a line of sight, or a die of an attack weighed.
STEPS = 1_000_000


@dataclass(slots=True)
class Budget:
    steps: int = 0
    simplified: bool = False  # some AI has had to choose simply

    def allows_thought(self) -> bool:
        """Asked once before each choice, which is then made in full whatever it takes."""
        self.simplified = self.steps >= STEPS
        return not self.simplified
