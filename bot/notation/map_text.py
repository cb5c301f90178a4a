"""A map as text: a line for each row, and a character for each square."""

import re
import unicodedata
from dataclasses import dataclass
from statistics import mode
from string import ascii_uppercase

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._text import lowered, one_line
from bot.notation.files import text_of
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
# Under a Markdown table's header, or under a title. No row of squares looks like these.
_RULE = re.compile(r"=+|(?=.*(?:\|.*(?:--|:)|(?:--|:).*\|))[-:| ]+")


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    skipped: list[str]  # the empty lines just above it


def plain_map(data: bytes) -> str:
    """A file's map as bare rows."""
    return write_map(read_map(text_of(data)))


def write_map(board: Board) -> str:
    """Bare rows, one to a line. Fights are stored in this form."""
    return "\n".join(board.rows)


def read_map(text: str) -> Board:
    """A map as a phone or an editor sends it, with any fence, title, rulers and separators."""
    # Normalising also turns a phone's … back into three dots.
    most = limits.MAP_BYTES
    if len(text) > most or len(text := unicodedata.normalize("NFKC", text)) > most:
        raise _refusal(f"That is too long for a map. The most is {most:,} characters.")
    found = _lines(text)
    ruled = _drop_margins(found)
    _check_rows(found)
    lines = [line.text for line in found]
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


def _lines(text: str) -> list[_Line]:
    """The lines that hold anything, in lower case."""
    lines: list[_Line] = []
    skipped: list[str] = []
    for typed in text.splitlines():
        line = re.sub(r"\t(?=\t)", ",,", typed.replace("`", ""))
        line = lowered(one_line(line)).replace('"', "")
        if _RULE.fullmatch(line) or (typed.startswith("```") and _is_prose(line)):
            line = ""
        for piece in [line] if _is_prose(line) else line.split("/"):
            if held := piece.strip(_BETWEEN):
                lines.append(_Line(held, skipped))
                skipped = []
            else:
                skipped.append(piece)
    return lines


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


def _drop_margins(lines: list[_Line]) -> set[int]:
    """Drops words and rulers from above and below the rows. Returns the rulers' lengths."""
    bare = [line.text.translate(_NO_SEPARATORS) for line in lines]
    ruled = {_RULERS[text] for text in bare if text in _RULERS}
    # A ruler of two lines has the first letters of AA and on in a line of their own.
    firsts = {("a" * 26 + "b" * 26)[: columns - 26] for columns in ruled if columns > 26}
    width = mode([*map(len, bare), 0])
    for end in (0, -1):
        while lines:
            ruler = bare[end] in _RULERS or bare[end] in firsts
            if not (ruler or _is_prose(lines[end].text, width)):
                break
            del lines[end], bare[end]
            if end == 0 and lines and _is_underline(lines[0], width, under_title=not ruler):
                del lines[0], bare[0]
    return ruled


def _is_underline(line: _Line, width: int, *, under_title: bool) -> bool:
    """Whether a line under a title or a ruler only underlines it. It must not pass for a row."""
    text = line.text.translate(_NO_SEPARATORS)
    if line.skipped or text.strip(_DASHES + GAP * under_title):
        return False
    if width in (len(text), len(text) + text.count("—")):
        raise _refusal(
            f"{quoted(line.text)} could be an underline or a row of gaps. "
            f"Delete it or, if it is row 1, write it with {GAP} and leave out the title."
        )
    return True


def _check_rows(lines: list[_Line]) -> None:
    """Refuses what would move every square below it up or down."""
    spacing = min((len(line.skipped) for line in lines[1:]), default=0)
    for y, line in enumerate(lines[1:], 2):
        in_cells = re.search("[,;]", line.text) and len(line.skipped) > spacing
        if in_cells or re.search("[,;|]", "".join(line.skipped)):
            raise _refusal(f"Row {y} is empty. Delete it, or give each square one of {_KEY}.")
        if y == 2 and "|" in line.text and not line.text.strip("-| "):
            raise _refusal(
                "Row 2 could be a table's rule line or a row of gaps. "
                f"Delete it, or write its gaps as {GAP}."
            )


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
