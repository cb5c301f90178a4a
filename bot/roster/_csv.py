"""CSV, whichever separator it has."""

import csv
import io
import re

from bot.errors import UserError
from bot.fight.games import Games
from bot.fight.games.game import Game
from bot.notation.names import tidy
from bot.roster._cells import Cell, spreadsheet_error
from bot.roster._columns import table_of
from bot.roster._roster import Reading, Roster
from bot.roster._table import MOST_ROWS, Row, header_strength, read_table

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_ERROR = r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|N/A)\Z"
# Where a semicolon is the separator, a spreadsheet starts a new cell after each one.
_FORMULA = rf"(?='*(?:[=+\-@＝＋－＠]|{_ERROR}))"
_TO_GUARD = re.compile(f"(^|;){_FORMULA}")
_GUARDED = re.compile(f"(^|;)'{_FORMULA}")


def read_csv(text: str, tie: Game, games: Games) -> Reading:
    separators = _SEPARATORS
    # Excel hides this line, so it does not count as a row.
    if declared := _SEP_LINE.match(text):
        separators, text = declared[1] + separators, text[declared.end() :]
    tries = (_rows(text, separator) for separator in separators if separator in text + ",")
    rows, broken = max(tries, key=lambda tried: header_strength(tried[0], games))
    if broken:
        raise UserError(
            f"Row {broken} has a double quote that is not closed, text after a closing one, or a "
            "cell that is far too long. Put the whole cell in quotes, and double any inside it.",
            '"""Doc"" Dusty",6,10',
        )
    return read_table(rows, tie, games)


def _rows(text: str, separator: str) -> tuple[list[Row], int | None]:
    """The filled rows and, if a row was not valid CSV and so ended the reading, its number."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, number = [], 0
    try:
        for number, texts in enumerate(reader, 1):
            if cells := {at: _cell(text) for at, text in enumerate(texts) if text and tidy(text)}:
                rows.append(Row(number, cells, len(texts)))
            if len(rows) > MOST_ROWS:
                break  # enough to be refused
    except csv.Error:
        return rows, number + 1
    return rows, None


def _cell(text: str) -> Cell:
    text = text.strip()
    if text.startswith("#") and re.match(_ERROR, text):
        return spreadsheet_error(text)
    return _GUARDED.sub(r"\1", text) if "'" in text else text


def write_csv(roster: Roster, game: Game | None) -> bytes:
    """An apostrophe goes before what a spreadsheet would run, and reading takes it off again."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_TO_GUARD.sub(r"\1'", value) if isinstance(value, str) else value for value in row]
        for row in table_of(roster, game)
    )
    # Without the byte-order mark, Excel garbles accents.
    return out.getvalue().encode("utf-8-sig")
