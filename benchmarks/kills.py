"""Kill the bot at random moments under load, and account for every shot.

Usage: python -m benchmarks.kills [--kills 200] [--seed 1]
"""

import argparse
import asyncio
import sys
import time

from tests.faults.kills import kill_under_load


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill the bot at random moments under load.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="decides the moments, not the dice")
    options = parser.parse_args()
    began = time.monotonic()
    tally = asyncio.run(kill_under_load(options.kills, options.seed))
    figures = {
        "Kills": tally.kills,
        "Attacks sent": tally.sent,
        "Attacks stored": tally.stored,
        "Attacks shown": tally.shown,
        "Unanswered at a kill": tally.cut_off,
        "  and already stored": tally.stored_unshown,
        "Deliveries repeated": tally.redelivered,
        "Shown but not stored": tally.lost,
        "Applied twice": tally.doubled,
        "Failed checks of the file": tally.damaged,
        "Seconds": round(time.monotonic() - began),
    }
    for name, figure in figures.items():
        print(f"{name:<26}{figure:>8,}")
    faults = tally.lost + tally.doubled + tally.damaged
    return 0 if not faults and tally.sent == tally.stored == tally.shown else 1


if __name__ == "__main__":
    sys.exit(main())
