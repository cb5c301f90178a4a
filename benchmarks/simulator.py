"""Games a second on one core, beside an earlier release. It needs Linux and a quiet machine.

git worktree add ../release COMMIT
python -m benchmarks.simulator ../release [MISSION ...]
"""

import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

_HERE = Path(__file__).resolve().parents[1]
_GAMES, _IN_THE_RELEASE = 2_000, 200  # about as long, so that starting up weighs alike on both
_TURNS = 3


def games_a_second(checkout: Path, mission: str, games: int) -> float:
    """By the processor time of the whole command, with its start."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [sys.executable, "-c", "from bot.cli import main; main()", "simulate", mission]
    before = used()
    subprocess.run(
        [*command, "--games", str(games), "--seed", "1"],
        cwd=checkout,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return games / (used() - before)


def main() -> None:
    release, *missions = sys.argv[1:]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for mission in missions or ["Showdown on Main Street"]:
        pairs = [
            (
                games_a_second(Path(release), mission, _IN_THE_RELEASE),
                games_a_second(_HERE, mission, _GAMES),
            )
            for _ in range(_TURNS)
        ]
        old, new = (median(column) for column in zip(*pairs, strict=True))
        ratios = ", ".join(f"{now / then:.1f}×" for then, now in pairs)
        print(f"{mission}: {new:.0f} games a second, and {old:.1f} in the release ({ratios})")


if __name__ == "__main__":
    main()
