"""Everything that is wrong with a paste, gathered into one refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError, quoted
from bot.notation.names import plural

_LINES_SHOWN = 6
_PROBLEMS_SHOWN = 10
_EXAMPLES_SHOWN = 3


class Problems:
    def __init__(self, example: str) -> None:
        self._example = example
        self._by_line: dict[int, dict[str, tuple[str, ...]]] = {}

    def __contains__(self, line: int) -> bool:
        return line in self._by_line

    def add(self, line: int, error: UserError, name: str | None = None) -> None:
        message = f"{quoted(name)}: {error.message}" if name else error.message
        self._by_line.setdefault(line, {})[message] = error.examples[:1] or (self._example,)

    @contextmanager
    def at(self, line: int, name: str | None = None) -> Iterator[None]:
        """Collects a refusal raised in the block, to report with the others."""
        try:
            yield
        except UserError as error:
            self.add(line, error, name)

    def refuse_any(self) -> None:
        if not self._by_line:
            return
        lines = sorted(self._by_line)
        found = [(line, message) for line in lines for message in self._by_line[line]]
        shown = [one for one in found[:_PROBLEMS_SHOWN] if one[0] in lines[:_LINES_SHOWN]]
        said = [f"Line {line}: {message}" for line, message in shown]
        if more := {line for line, _ in found[len(shown) :]}:
            said.append(f"And {plural(len(more), 'more line')}.")
        examples = dict.fromkeys(e for line, message in shown for e in self._by_line[line][message])
        raise UserError("\n".join(said), *list(examples)[:_EXAMPLES_SHOWN])
