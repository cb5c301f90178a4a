"""A refusal's examples, as lines that can be copied and sent."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.errors import AmbiguousName, UserError

_OPTION = re.compile(r"([a-z_]+):(.*)", re.DOTALL)
_CANDIDATES = 3


@dataclass(frozen=True, slots=True)
class TypedCommand:
    """`options` are those that were given. `names` has every option's name as it is typed, under
    that name and under the name of its parameter."""

    name: str
    options: Mapping[str, str]
    names: Mapping[str, str]

    def mended(self, option: str, value: str) -> str | None:
        """The command with this value, or without the option. None if that changes nothing."""
        if option not in self.names or self.options.get(self.names[option], "") == value:
            return None
        options = {**self.options, self.names[option]: value}
        return " ".join([f"/{self.name}", *(f"{k}:{v}" for k, v in options.items() if v)])


def remedies(refusal: UserError, command: TypedCommand | None) -> list[str]:
    lines: list[str | None] = []
    if command and isinstance(refusal, AmbiguousName):
        typed = (option for option, value in command.options.items() if value == refusal.typed)
        if option := next(typed, None):
            lines = [command.mended(option, name) for name in refusal.candidates[:_CANDIDATES]]
    for example in () if lines else refusal.examples:
        if not (mend := _OPTION.fullmatch(example)):
            lines.append(example)
        elif command:
            lines.append(command.mended(mend[1], mend[2]))
    return [line for line in dict.fromkeys(lines) if line]
