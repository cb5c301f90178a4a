"""The line of a game file that a mistake is on."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError, quoted
from bot.notation.names import fold, tidy
from bot.rules.attack import Mistake

_KEY = re.compile(r"""(?:^|(?<=[{,.]))\s*+(?:["“']([^"”]{0,300}?)["”']|([\w -]++))\s*+[=.]""")


@contextmanager
def with_its_line(source: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        where, line = place_of(source, *mistake.path)
        raise UserError(f"{where}: {mistake.message}{line}") from None


def place_of(text: str, *path: str | int) -> tuple[str, str]:
    """`Line 19`, the one that gives the most of this path of keys, and a sentence that quotes it,
    since a box on a phone has no line numbers."""
    named = [str(key) for key in path if key != ""]
    wanted, lines = list(map(fold, named)), re.split(r"\r\n?|\n", text)
    best, found = 0, (f"At {quoted('.'.join(named))}", "")
    for number, keys in enumerate(_keys_by_line(lines), start=1):
        given = 0
        for key in keys if keys[:1] == wanted[:1] else ():
            given += wanted[given : given + 1] == [key]
        if given > best:
            says = f"\nLine {number} is {quoted(tidy(lines[number - 1]))}."
            best, found = given, (f"Line {number}", says)
    return found


def _keys_by_line(lines: list[str]) -> Iterator[list[str]]:
    """For each line, its table's keys and then its own. A table that repeats has its index."""
    table: list[str] = []
    repeats = Counter[str]()
    for line in lines:
        if heading := re.match(r"\s*+(\[++)([^\]]*+)\]\s*+(?:\]|#|$)", line):
            table = [fold(key) for key in heading[2].split(".")]
            if heading[1] == "[[":
                table.append(str(repeats[heading[2]]))
                repeats[heading[2]] += 1
            yield table
        else:
            keys = _KEY.findall("" if line.lstrip().startswith("#") else line)
            yield table + [fold(quoted or plain) for quoted, plain in keys]
