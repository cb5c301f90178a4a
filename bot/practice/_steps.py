"""A script's text, cut into steps."""

import re
from dataclasses import dataclass, field

# Backticks come along with a line that is copied from Markdown.
_SEATED = re.compile(r"(?:([12])\s*>\s*)?(?:`([^`]+)`|(.*))")
_INVISIBLE = re.compile("[\ufeff\u200b]")


@dataclass(frozen=True, slots=True)
class Step:
    """A script's line. `deed` is its text without the seat, `boxed` the `|` lines after it."""

    number: int
    line: str
    seat: int | None
    deed: str
    boxed: list[str] = field(default_factory=list)


def read_steps(text: str) -> list[Step]:
    steps: list[Step] = []
    for number, line in enumerate(map(str.strip, _INVISIBLE.sub("", text).splitlines()), 1):
        if line.startswith("|") and steps:
            steps[-1].boxed.append(line[1:].removeprefix(" "))
        elif line and not line.startswith(("#", "```")):
            parts = _SEATED.fullmatch(line)
            assert parts
            seat = int(parts[1]) if parts[1] else None
            steps.append(Step(number, line, seat, parts[2] or parts[3]))
    return steps
