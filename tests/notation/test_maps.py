from contextlib import suppress
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.notation.map_text import read_map, write_map
from bot.notation.maps import read_size, read_square, read_squares, square_in
from bot.rules.board import Board, Square, column_name
from bot.rules.random_maps import blank_board, random_board

BOARD = blank_board(16, 12)
ROWS = (
    "abcdabcd",
    "aa....bb",
    "...#+...",
    "..__~~..",
    "#_......",
    "........",
    "+++..###",
    "ccccdddd",
)
TEXT = "\n".join(ROWS)


def each_row(form, between="", rows=ROWS):
    return "\n".join(form.format(between.join(row), y=y) for y, row in enumerate(rows, 1))


def with_row(y, row):
    return "\n".join((*ROWS[: y - 1], row, *ROWS[y:]))


def refuses(read, text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read(text)
    assert refusal.value.examples
    assert all(read(example) for example in refusal.value.examples)


@pytest.mark.parametrize("text", ["f7", " F 7 ", "7F", "7 f", "F-7", "F–7", "F, 7", "Ｆ７", "F07."])
def test_a_square(text):
    assert square_in(text) == read_square(text, BOARD) == Square(5, 6)


def test_every_square_reads_as_it_is_written():
    assert all(square_in(str(square)) == square for square in blank_board(60, 48).squares())


@pytest.mark.parametrize("text", ["", "F", "7", "Tex 2", "F7 G8", "F7F", "7,7", "é7", "F7.5", "F²"])
def test_not_a_square(text):
    assert square_in(text) is None
    refuses(lambda text: read_square(text, BOARD), text, "not a square.*A1 to P12")


@pytest.mark.parametrize("text", ["Q1", "A13", "A0", "AA1"])
def test_off_the_board(text):
    refuses(lambda text: read_square(text, BOARD), text, f"{text} is off the map.*P12")


@pytest.mark.parametrize(
    "text",
    [
        *(f"C3{sign}D4, G7" for sign in ("-", " – ", "—", ":", " to ", "TO", "..", "…")),
        "d4-c3;g7",
        "C4-D3 G7 C3",
        "3C to 4D, 7G,",
        "C 3 D 3 C 4 D 4 G 7",
        "C-3-D-4 and G,7.",
    ],
)
def test_squares(text):
    assert list(map(str, read_squares(text, BOARD))) == ["C3", "D3", "C4", "D4", "G7"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "no squares"),
        ("C3-", "“C3-”"),
        ("C3-5", "can't read"),
        ("C3-5, G7", "can't read"),
        ("C3-E5-G7", "can't read"),
        ("C3E5", "“C3E5”"),
        ("C3, Wall", "“Wall”"),
        ("C3-Z5", "Z5 is off the map"),
    ],
)
def test_bad_squares(text, cause):
    refuses(lambda text: read_squares(text, BOARD), text, cause)


@pytest.mark.parametrize(
    "text", ["24x18", "24 × 18", "24 BY 18", "24*18", "24,18", "24 18", "２４ｘ１８", "24” x 18”"]
)
def test_a_size(text):
    assert read_size(text) == (24, 18)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("24", "not a size"),
        ("24x18x2", "not a size"),
        ("24.5x18", "not a size"),
        ("7x8", "width.*8 to 60"),
        ("48x60", "height.*8 to 48"),
        ("9" * 5000 + "x8", "width"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_sizes(text, cause):
    refuses(read_size, text, cause)


FORMS = {
    "ellipses": TEXT.replace("...", "…"),
    "long dash for two": TEXT.replace("__", "—").replace("_", "-"),
    "long dash for one": TEXT.replace("_", "—"),
    "spaced dashes": each_row("{}", " ").replace("_", "—"),
    "upper case": TEXT.upper(),
    "full width": "".join(c if c == "\n" else chr(ord(c) + 0xFEE0) for c in TEXT),
    "windows": "\ufeff" + TEXT.replace("\n", "\r\n\r\n"),
    "old mac": TEXT.replace("\n", "\r"),
    "slashes": " / ".join(ROWS),
    "tabs": each_row("{}\t", "\t"),
    "commas": each_row("{}", ", "),
    "quoted cells": each_row('"{}"', '";"'),
    "fence": f"```text\n{TEXT}\n```",
    "tight fence": f"```{TEXT}```",
    "title": f"Fern Gulch (8x8), 1/2/2026\n\n{TEXT}",
    "heading": f"# Map\n```\n{TEXT}\n```\nKey: # wall, + cover",
    "short title": f"Badlands\n{TEXT}",
    "rulers": f"  ABCDEFGH\n{each_row('{y} {} {y}')}\n  ABCDEFGH",
    "tight rulers": f"abcdefgh\n{each_row('{y:02}{}')}",
    "spaced rulers": f"Map\n  A B C D E F G H\n{each_row('{y} | {}', ' ')}",
    "spreadsheet": f",A,B,C,D,E,F,G,H\n{each_row('{y},{}', ',')}\n,,,,,,,,",
    "numbered columns": f"12345678\n{each_row('{} {y}')}",
    "numbered list": each_row("{y}. {}"),
    "markdown": f"|A|B|C|D|E|F|G|H|\n{'|---' * 8}|\n{each_row('| {} |', ' | ')}",
    "markdown with no header": each_row("|{}|", "|").replace("\n", f"\n{'|:-:' * 8}|\n", 1),
    "markdown with an empty header": f"{'| ' * 8}|\n{'| -- ' * 8}|\n{each_row('|{}|', '|')}",
    "underlined title": f"Fern Gulch\n----------\n{TEXT}",
    "twice underlined title": f"Badlands\n========\n\n{TEXT}",
    "stray blank line": TEXT.replace("\n", "\n\n", 1),
    "spaced CSV": each_row("{}\n", ","),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_map_as_it_is_sent(form):
    assert read_map(FORMS[form]).rows == ROWS


@pytest.mark.parametrize("above", ["", "Fern Gulch\n\n", "```text\n", "ABCDEFGH\n"])
def test_a_first_row_of_gaps_is_a_row(above):
    assert read_map(f"{above}________\n{TEXT}").rows == ("________", *ROWS)


@pytest.mark.parametrize("width", [26, 27, 36, 60])
def test_rulers_past_z(width):
    board = random_board(width, 12, 1)
    rows = each_row("{y:2} {}", " ", board.rows)
    names = [column_name(x) for x in range(width)]
    firsts, lasts = "".join(n[:-1] or " " for n in names), (ascii_uppercase * 3)[:width]
    for ruler in (" ".join(names), lasts, f"{firsts}\n{lasts}"):
        assert read_map(f"{ruler}\n{rows}\n{ruler}") == board


BAD_MAPS = {
    "no map": "```\n```",
    "Row 1 has a length of 7, and row 2 has 8": with_row(1, "......."),
    "Row 8 has a length of 9": with_row(8, "........."),
    "Row 3 has “x”": with_row(3, "...x...."),
    "Row 1 has “x”": with_row(1, "xxxxxxxx") + "\n........",
    "Row 1 has “w”": with_row(1, "aawxy.bb") + "\n........",
    "Row 1 has “t”": with_row(1, "TT.RR.WW") + "\n........",
    "Row 1 has “1”": with_row(1, "1......."),
    "Row 9 has “o”": TEXT + "\noooo..ox",
    "Row 2 has “🌲”": with_row(2, "🌲......."),
    "Row 9 has “e”": f"{TEXT}\nABCDEFGH\n{TEXT}",
    "Row 2 has an empty cell": with_row(2, ".\t.\t\t.\t.\t.\t.\t.\t."),
    "Row 2 has dashes": TEXT.replace(".", "-"),
    "Row 3 is numbered 4": each_row("{y} {}").replace("3 ...#+...\n", ""),
    "“abdcefgh.” is neither": f"ABDCEFGH.\n{each_row('{y} {}')}",
    "ruler has 9 columns": f"ABCDEFGHI\n{TEXT}",
    "Row 1 has “h”": f"H,G,F,E,D,C,B,A\n{TEXT}",
    "“--------” could be an underline": f"Badlands\n--------\n{TEXT}",
    "“________” could be an underline": f"Badlands\n________\n{TEXT}",
    "“————” could be an underline": f"Badlands\n————\n{TEXT}",
    "Row 2 could be a table's rule": each_row("|{}|", "|").replace("\n", f"\n{'|-' * 8}|\n", 1),
    "Row 3 is empty": each_row("{}", ",", (*ROWS[:2], [""] * 8, *ROWS[2:])),
    "Row 4 is empty": each_row("{}", "\t", (*ROWS[:3], [""] * 8, *ROWS[3:])),
    "Row 5 is empty": each_row("{}", ";", (*ROWS[:4], [], *ROWS[4:])),
    "8×7": "\n".join(ROWS[1:]),
    "61×8": ("." * 61 + "\n") * 8,
    "49 rows": "........\n" * 49,
    "no square to stand on": "####____\n" * 8,
    "too long": "." * 50_001,
}


@pytest.mark.parametrize("cause", BAD_MAPS)
def test_bad_maps(cause):
    refuses(read_map, BAD_MAPS[cause], cause)


@given(st.lists(st.text(".~+#_abcd", min_size=9, max_size=9), min_size=8, max_size=10))
def test_a_map_reads_as_it_was_written(rows):
    board = Board(tuple(rows)).painted([Square(4, 4)], ".")
    assert read_map(write_map(board)) == board


@given(st.text(".#_abeAF179 ,;/-—…`\n\tx²٣İ", max_size=30))
def test_any_text_is_read_or_refused(text):
    for read in (read_map, read_size, square_in, lambda text: read_squares(text, BOARD)):
        for typed in (text, f"{text}\n{TEXT}"):
            with suppress(UserError):
                read(typed)
