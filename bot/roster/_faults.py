"""Everything that is wrong with a file, gathered into one refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.errors import UserError
from bot.notation.names import plural

_MOST_CHARACTERS = 2_700
_LONGEST_LINE = 400
_MOST_EXAMPLES = 3


@dataclass(frozen=True, slots=True, order=True)
class Location:
    """Sorts in reading order. `label` is how the user finds it: `Row 4, column C (HP)`."""

    row: int
    column: int
    label: str


class Faults:
    def __init__(self) -> None:
        self._found: dict[Location, UserError] = {}

    def add(self, location: Location, message: str, *examples: str) -> None:
        self._found.setdefault(location, UserError(message, *examples))

    @contextmanager
    def at(self, location: Location, option: str = "") -> Iterator[None]:
        """Collects a refusal raised in the block, keeping only the examples that fit a cell."""
        try:
            yield
        except UserError as error:
            examples = [e.removeprefix(f"{option}:") for e in error.examples if option]
            self.add(location, error.message, *(e for e in examples if e[:1] not in "/0123456789"))

    def refuse_any(self) -> None:
        if not self._found:
            return
        count = len(self._found)
        lines = [f"This roster has {plural(count, 'problem')}, so it was not read:"]
        examples: list[str] = []
        for shown, location in enumerate(sorted(self._found)):
            error = self._found[location]
            line = " ".join(f"{location.label}: {error.message}".split())
            line = line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"
            if len("\n".join([*lines, line])) > _MOST_CHARACTERS:
                lines.append(f"…and {count - shown:,} more.")
                break
            lines.append(line)
            examples += error.examples
        raise UserError("\n".join(lines), *list(dict.fromkeys(examples))[:_MOST_EXAMPLES])
