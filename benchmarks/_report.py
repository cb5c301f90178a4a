"""The table of figures."""

from collections.abc import Iterable
from typing import NamedTuple

from ._timing import Times


class Row(NamedTuple):
    measure: str
    result: str
    ours: str
    theirs: str
    notes: str = ""


def compared(measure: str, ours: Times, theirs: Times, *, against: str, notes: str = "") -> Row:
    ratio = ours.median / theirs.median
    return Row(
        measure,
        f"{ratio:.2f}×",
        str(ours),
        f"{against}: {theirs}",
        "; ".join(filter(None, [f"n = {len(ours.ordered):,}", ours.spread_over(theirs), notes])),
    )


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def markdown(rows: Iterable[Row]) -> str:
    heads = ("Measure", "Result", "Trailboss", "Compared with", "Notes")
    lines = [heads, ("---",) * len(heads), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
