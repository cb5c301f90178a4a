"""How much of each measure a run takes. The scenes themselves are the same size in every run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Plan:
    blocks: int
    bursts: int
    soak: int
    profiles: Path | None = None


FULL = Plan(blocks=80, bursts=5, soak=100_000)
QUICK = Plan(blocks=16, bursts=1, soak=5_000)
