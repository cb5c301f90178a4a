"""Time the real `trailboss run` against the floor, and print the figures as Markdown.

    python -m benchmarks.speed                    # every measure
    python -m benchmarks.speed --quick            # fewer samples and a short soak
    python -m benchmarks.speed attack crowd --profile profiles

Each contender is a process with a stand-in for Discord of its own. A time runs from the moment
that the stand-in sends an interaction until the last byte of the reply has reached it. Contenders
take turns in blocks, so that drift hits them alike, and the first blocks are thrown away. A wrong
reply, or a log that disagrees with the replies, stops the run.

The databases go in the temporary folder. Set TMPDIR to measure another disk, and never use one in
memory, where a sync costs nothing. It needs Linux and the `dev` extra.

`--profile` needs py-spy, and the right to trace a process. It writes each bot's folded stacks,
which speedscope and flamegraph.pl read. They show the time spent holding the GIL, so not that in
SQLite, zlib or the kernel. Sampling takes a share of the cores, so ignore the times of that run.
"""

import argparse
import asyncio
import shutil
import sys
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path

from . import _auto, _burst, _machine, _odds, _replies, _sustained
from ._plan import FULL, QUICK, Plan
from ._report import Row, markdown

MEASURES: dict[str, Callable[[Plan], Coroutine[None, None, list[Row]]]] = {
    "attack": _replies.attack,
    "uploaded": _replies.uploaded,
    "autocomplete": _replies.autocomplete,
    "log": _replies.long_log,
    "stored": _replies.many_stored,
    "crowd": _replies.crowd,
    "burst": _burst.burst,
    "soak": _sustained.soak,
    "odds": _odds.odds,
    "four-rolls": _odds.four_rolls,
    "throughput": _sustained.throughput,
    "move": _replies.move,
    "map-attack": _replies.map_attack,
    "map-autocomplete": _replies.map_autocomplete,
    "map-crowd": _replies.map_crowd,
    "map-burst": _burst.map_burst,
    "auto": _auto.auto,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("measures", nargs="*", metavar="measure", help=", ".join(MEASURES))
    parser.add_argument("--quick", action="store_true", help="fewer samples and a short soak")
    parser.add_argument("--profile", type=Path, metavar="FOLDER", help="where profiles go")
    options = parser.parse_args()
    if unknown := [name for name in options.measures if name not in MEASURES]:
        parser.error(f"{unknown[0]} is no measure: choose from {', '.join(MEASURES)}")
    if options.profile and not shutil.which("py-spy"):
        parser.error("--profile needs py-spy on the PATH: pip install py-spy")
    plan = QUICK if options.quick else FULL

    facts = [f"Command: `{' '.join([parser.prog, *sys.argv[1:]])}`", *_machine.facts()]
    rows: list[Row] = []
    try:
        for name in options.measures or MEASURES:
            print(f"Measuring {name}", file=sys.stderr)
            profiles = options.profile and options.profile / name
            rows += asyncio.run(MEASURES[name](replace(plan, profiles=profiles)))
    finally:
        print(markdown(rows), "", *(f"- {fact}" for fact in facts), sep="\n", flush=True)


if __name__ == "__main__":
    main()
