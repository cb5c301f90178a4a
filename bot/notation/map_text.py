"""A map as text: a line for each row, and a character for each square."""

import re
import unicodedata
from statistics import mode
from string import ascii_uppercase

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._text import lowered, one_line
from bot.rules.board import GAP, IMPASSABLE, KINDS, OPEN, ZONES, Board, column_name

_EXAMPLE = "aa....bb/aa.#..bb/aa.#+.bb/..~~..../....~~../...+#.../....#.../__....__"
_MARKS = "".join(KINDS.values())
_DASHES = "-—"
_KNOWN = _MARKS + ZONES + _DASHES
_KEY = ", ".join(f"{mark} {kind}" for kind, mark in KINDS.items()) + ", or a to d for a zone"

_BETWEEN = " ,;|"
_NO_SEPARATORS = str.maketrans("", "", _BETWEEN + '"')
_COLUMNS = range(limits.SMALLEST_MAP[0] - 3, 2 * limits.BIGGEST_MAP[0])
# Each ruler, with the number of columns that it counts. The shortest has an E, which no zone is.
_RULERS = {
    "".join(labels[:count]).lower(): count
    for labels in (
        [column_name(x) for x in range(_COLUMNS.stop)],
        list(ascii_uppercase * 5),
        [str(x + 1) for x in range(_COLUMNS.stop)],
        list("1234567890" * 12),
    )
    for count in _COLUMNS
}


def write_map(board: Board) -> str:
    """Bare rows, one to a line. Fights are stored in this form."""
    return "\n".join(board.rows)


def read_map(text: str) -> Board:
    """A map as a phone or an editor sends it, with any fence, title, rulers and separators."""
    # Normalising also turns a phone's … back into three dots.
    most = limits.MAP_BYTES
    if len(text) > most or len(text := unicodedata.normalize("NFKC", text)) > most:
        raise _refusal(f"That is too long for a map. The most is {most:,} characters.")
    lines = _lines(text)
    ruled = _drop_margins(lines)
    if not lines:
        raise _refusal(f"There is no map here. Type a line for each row, with {_KEY}.")
    if len(lines) > limits.BIGGEST_MAP[1]:
        raise _refusal(f"That map has {len(lines):,} rows. The most is {limits.BIGGEST_MAP[1]}.")
    rows = _with_gaps([_cells(y, line) for y, line in enumerate(_unnumbered(lines), 1)])
    width = mode(map(len, rows))
    for y, row in enumerate(rows, 1):
        if len(row) != width:
            like = [len(other) for other in rows].index(width) + 1
            raise _refusal(
                f"Row {y} has a length of {len(row)}, and row {like} has {width}. "
                "Every row needs the same number of squares."
            )
    if wrong := ruled - {width}:
        raise _refusal(f"The ruler has {min(wrong)} columns, but the rows have {width} squares.")
    (narrowest, shortest), (widest, tallest) = limits.SMALLEST_MAP, limits.BIGGEST_MAP
    if not (narrowest <= width <= widest and shortest <= len(rows)):
        raise _refusal(
            f"That map is {width}×{len(rows)}. "
            f"A map goes from {narrowest}×{shortest} to {widest}×{tallest}."
        )
    if not "".join(rows).strip(IMPASSABLE):
        raise _refusal("That map is all wall and gap, with no square to stand on.")
    return Board(tuple(rows))


def _refusal(message: str) -> UserError:
    return UserError(message, _EXAMPLE)


def _lines(text: str) -> list[str]:
    """The lines that hold anything, in lower case."""
    lines = []
    for line in text.replace("`", "").splitlines():
        line = lowered(one_line(re.sub(r"\t(?=\t)", ",,", line))).replace('"', "")
        lines += [line] if _is_prose(line) else line.split("/")
    return [line.strip(_BETWEEN) for line in lines if line.strip(_BETWEEN)]


def _is_prose(line: str, width: int = 0) -> bool:
    """Whether it is a title, a key or a fence's language. A row with slips in it must not be."""
    text = line.translate(_NO_SEPARATORS)
    marks = sum(map(text.count, _MARKS + _DASHES))
    if 2 * marks >= len(text) or not re.search(r"[^\W\d_]{2}", line):
        return False
    letters = len(set(filter(str.isalpha, text)) - set(ZONES))
    if len(text) < limits.SMALLEST_MAP[0]:
        return letters >= 1
    if " " in line:
        return letters >= 2
    return letters >= 3 and not (marks and len(text) == width)


def _drop_margins(lines: list[str]) -> set[int]:
    """Drops words and rulers from above and below the rows. Returns the rulers' lengths."""
    bare = [line.translate(_NO_SEPARATORS) for line in lines]
    ruled = {_RULERS[text] for text in bare if text in _RULERS}
    # A ruler of two lines has the first letters of AA and on in a line of their own.
    firsts = {("a" * 26 + "b" * 26)[: columns - 26] for columns in ruled if columns > 26}
    width = mode([*map(len, bare), 0])
    for end in (0, -1):
        while lines and (
            bare[end] in _RULERS or bare[end] in firsts or _is_prose(lines[end], width)
        ):
            del lines[end], bare[end]
    return ruled


def _unnumbered(lines: list[str]) -> list[str]:
    """The rows without the numbers at either end, which must count from 1."""
    # The dot in "1. " is a list's, and no square, only if every row has one.
    is_list = all(re.match(r"\d+\. ", line) for line in lines)
    for pattern in (r"^(\d{1,3})" + (r"\." if is_list else "[:)]?"), r"(?<!\d)(\d{1,3})$"):
        numbers = [re.search(pattern, line) for line in lines]
        if 2 * numbers.count(None) >= len(lines):
            continue
        for y, number in enumerate(numbers, 1):
            if not number:
                raise _refusal(f"{quoted(lines[y - 1])} is neither a ruler nor a numbered row.")
            if int(number[1]) != y:
                raise _refusal(
                    f"Row {y} is numbered {number[1]}. Rows count from 1 at the top, "
                    "with none left out."
                )
        lines = [re.sub(pattern, "", line).strip(_BETWEEN) for line in lines]
    return lines


def _cells(y: int, line: str) -> str:
    """A row without its separators. A long dash that stands alone between them is one square."""
    if re.search(r"[,;|] ?[,;|]", line):
        raise _refusal(f"Row {y} has an empty cell. Give each square one of {_KEY}.")
    row = re.sub(f"(?<![^{_BETWEEN}])—(?![^{_BETWEEN}])", "-", line).translate(_NO_SEPARATORS)
    for character in row:
        if character not in _KNOWN:
            raise _refusal(f"Row {y} has {quoted(character)}, which is no terrain. Use {_KEY}.")
    return row


def _with_gaps(rows: list[str]) -> list[str]:
    """Dashes are gaps. A phone makes a long dash of two, so it is two unless only one fits."""
    for y, row in enumerate(rows, 1):
        if set(row) & set(_DASHES) and not any(OPEN in other for other in rows):
            raise _refusal(f"Row {y} has dashes, which could be open ground or gaps. Use {_KEY}.")
    single, double = ([row.replace("-", GAP).replace("—", GAP * n) for row in rows] for n in (1, 2))
    return min(double, single, key=lambda reading: len(set(map(len, reading))) > 1)
