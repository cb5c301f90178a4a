"""The table of figures."""

from collections.abc import Iterable
from typing import NamedTuple

from ._timing import Times


class Row(NamedTuple):
    measure: str
    target: str
    result: str
    met: bool | None  # None where there is no target
    ours: str
    theirs: str
    notes: str = ""


def compared(
    measure: str, ours: Times, theirs: Times, *, against: str, most: float | None, notes: str = ""
) -> Row:
    ratio = ours.median / theirs.median
    return Row(
        measure,
        f"≤ {most:g}×" if most else "",
        f"{ratio:.2f}×",
        ratio <= most if most else None,
        str(ours),
        f"{against}: {theirs}",
        "; ".join(filter(None, [f"n = {len(ours.ordered):,}", ours.spread_over(theirs), notes])),
    )


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def markdown(rows: Iterable[Row]) -> str:
    verdicts = {True: "met", False: "**missed**", None: ""}
    heads = ("Measure", "Target", "Result", "Verdict", "Trailboss", "Compared with", "Notes")
    lines = [heads, ("---",) * len(heads), *((*r[:3], verdicts[r.met], *r[4:]) for r in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
