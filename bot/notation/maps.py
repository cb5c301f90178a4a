"""Squares, rectangles of squares, and the sizes of maps."""

import re

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._text import lowered, number, one_line
from bot.rules.board import Board, Square

_SQUARE = r"(?:[a-z]{1,2} ?[-,]? ?\d{1,4}|\d{1,4} ?[-,]? ?[a-z]{1,2})"
_RECTANGLE = re.compile(rf"({_SQUARE})(?: ?(?:-+|[—:…]|\.{{2,3}}) ?({_SQUARE}))?(?:[ ,;]+|\.?$)")
_SIZE = re.compile(r"(\d+) ?[\"″]? ?(?:[x×*, ]|by) ?(\d+) ?[\"″]?")
_SQUARES = "C3-E5, G7"


def square_in(text: str) -> Square | None:
    """The square that the whole text names, whether or not any board has it."""
    text = lowered(one_line(text)).removesuffix(".")
    if not re.fullmatch(_SQUARE, text):
        return None
    column = 0
    for letter in filter(str.isalpha, text):
        column = 26 * column + ord(letter) - ord("a") + 1
    return Square(column - 1, int(re.sub(r"\D", "", text)) - 1)


def read_square(text: str, board: Board) -> Square:
    square, last = square_in(text), Square(board.width - 1, board.height - 1)
    extent = f"The map runs from A1 to {last}."
    if square is None:
        raise UserError(
            f"{quoted(text)} is not a square. Type a column's letter and a row's number. {extent}",
            "F7",
        )
    if square not in board:
        raise UserError(f"{square} is off the map. {extent}", "F7")
    return square


def read_squares(text: str, board: Board) -> list[Square]:
    """At least one square, each once, in the order typed. A rectangle goes row by row."""
    text = one_line(text).strip(" ,;")
    # Words become signs of the same length, so that a refusal can quote what was typed.
    plain = re.sub(r"(?<![a-z])to(?![a-z])|(?<=\d)to", "--", lowered(text))
    plain = plain.replace(" and ", ",,,,,")
    if not plain:
        raise UserError("There are no squares here. Name some, or a rectangle's corners.", _SQUARES)
    found: list[Square] = []
    unnamed = [set(range(board.width)) for _ in board.rows]
    at = 0
    while at < len(plain):
        item = _RECTANGLE.match(plain, at)
        if not item:
            raise UserError(
                f"I can't read {quoted(text[at:])} as squares. "
                "Put a dash between a rectangle's two corners, and commas between the rest.",
                _SQUARES,
            )
        xs, ys = zip(*(read_square(end, board) for end in item.groups() if end), strict=True)
        columns = set(range(min(xs), max(xs) + 1))
        for y in range(min(ys), max(ys) + 1):
            new = unnamed[y] & columns
            unnamed[y] -= new
            found += [Square(x, y) for x in sorted(new)]
        at = item.end()
    return found


def read_size(text: str) -> tuple[int, int]:
    """Columns, then rows."""
    size = _SIZE.fullmatch(lowered(one_line(text)))
    if not size:
        raise UserError(f"{quoted(text)} is not a size. Type the columns, then the rows.", "24x18")
    (narrowest, shortest), (widest, tallest) = limits.SMALLEST_MAP, limits.BIGGEST_MAP
    return (
        number("A map's width", size[1], narrowest, widest, "24x18"),
        number("A map's height", size[2], shortest, tallest, "24x18"),
    )
