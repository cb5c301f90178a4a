"""Excel workbooks."""

import io
import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any
from xml.etree import ElementTree

from bot import limits
from bot.encounter.games.game import Game
from bot.errors import UserError, quoted
from bot.notation.names import listed, tidy
from bot.roster._cells import RETYPE, Cell, Unreadable, spreadsheet_error
from bot.roster._columns import table_of
from bot.roster._roster import Reading, Roster
from bot.roster._table import Row, find_header, header_strength, read_table

_WIDEST = 60
_DATE = Unreadable(f"The spreadsheet has made a date or time of this. {RETYPE}")
_UNCALCULATED = Unreadable(
    "This is a formula with no saved result. "
    "Open the file in a spreadsheet and save it again, or type the value."
)
# Characters that XML can't hold, and text that looks like Excel's `_xHHHH_` escape for them.
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def read_xlsx(data: bytes, tie: Game) -> Reading:
    try:
        rows, notes = _roster_sheet(data)
    except (UserError, MemoryError):
        raise
    except Exception as error:  # zipfile and openpyxl have no one type for a damaged file
        raise UserError(
            "This is not a workbook that I can open: it is damaged, has a password, or is another "
            "kind of file renamed. Save it again as .xlsx with no password, or as CSV UTF-8."
        ) from error
    try:
        reading = read_table(rows, tie)
    except UserError as error:
        # Row numbers are no use without knowing which sheet they are on.
        raise UserError("\n".join([error.message, *notes]), *error.examples) from None
    return Reading(reading.roster, (*notes, *reading.notes))


def _roster_sheet(data: bytes) -> tuple[list[Row], list[str]]:
    """The rows of the visible sheet that is most like a roster, and a note on the others."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    # The child's memory is capped only on Linux, so elsewhere this check is the only bound.
    if sum(part.file_size for part in reader.archive.infolist()) > limits.ROSTER_UNPACKED_BYTES:
        raise UserError(
            f"This workbook unpacks to more than {limits.megabytes(limits.ROSTER_UNPACKED_BYTES)}. "
            "Copy the roster into a new one, or save it as CSV UTF-8."
        )
    reader.read()
    sheets = {sheet: _rows(sheet) for sheet in reader.wb.worksheets}

    def likeness(sheet: Any) -> tuple[bool, bool, int, int]:
        header = find_header(rows := sheets[sheet])
        filled = header is not None and header.row is not rows[-1]
        visible = sheet.sheet_state == "visible"
        return visible, filled, header_strength(rows), 0 if header else len(rows)

    chosen = max(sheets, key=likeness)
    notes = []
    if others := [_title(sheet) for sheet in sheets if sheets[sheet] and sheet is not chosen]:
        others[3:] = [f"{len(others) - 3} more"] if others[3:] else []
        notes.append(f"Only the sheet {_title(chosen)} was looked at, not {listed(others, 'or')}.")
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    markup = ElementTree.fromstring(reader.archive.read(parts[chosen.title]))
    return _completed(markup, sheets[chosen]), notes


def _title(sheet: Any) -> str:
    return quoted(tidy(sheet.title)[:31])


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # The declared size may be far too large, or too small.
    rows = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        read = ((at, _cell(cell)) for at, cell in enumerate(cells) if cell.value is not None)
        if filled := {at: cell for at, cell in read if cell}:
            rows.append(Row(number, filled))
    return rows


def _cell(cell: Any) -> Cell:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if cell.data_type == "e":
        return spreadsheet_error(tidy(str(value)))
    if isinstance(value, date | time | timedelta):
        return _DATE
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet keeps
    text = unescape(str(value))
    return text.strip() if tidy(text) else ""


def _completed(root: ElementTree.Element, rows: list[Row]) -> list[Row]:
    """Adds what a read-only sheet shows as empty: uncalculated formulas and merged cells."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    grid = {row.number: row.cells for row in rows}
    for reference in _uncalculated(root):
        number, column = coordinate_to_tuple(reference)
        grid.setdefault(number, {})[column - 1] = _UNCALCULATED
    header = find_header(rows)
    for merge in root.iterfind("{*}mergeCells/{*}mergeCell"):
        left, top, _, bottom = (edge or 0 for edge in range_boundaries(merge.attrib["ref"]))
        # A cell merged down several combatants, such as their side, belongs to each of them.
        if header and top > header.row.number and (cell := grid.get(top, {}).get(left - 1)):
            for row in rows:
                if top < row.number <= bottom:
                    row.cells[left - 1] = cell
    return [Row(number, dict(sorted(grid[number].items()))) for number in sorted(grid)]


def _uncalculated(root: ElementTree.Element) -> Iterator[str]:
    for cell in root.iterfind("{*}sheetData/{*}row/{*}c[{*}f]"):
        result = cell.findtext("{*}v")
        gave_empty_text = result == "" and cell.get("t") == "str"
        if not result and not gave_empty_text:
            yield cell.attrib["r"]


def write_xlsx(roster: Roster) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Roster"
    sheet.freeze_panes = "B2"
    for column, values in enumerate(zip(*table_of(roster), strict=True), 1):
        width = max(len(str(value or "")) for value in values) + 3
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST)
        for row, value in enumerate(values, 1):
            if isinstance(value, str):
                escaped = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
                cell = sheet.cell(row, column, escaped)
                # Text, both now and after someone edits it: never a formula, number or date.
                cell.data_type, cell.number_format = "s", "@"
            elif value is not None:
                sheet.cell(row, column, value)
        sheet.cell(1, column).font = Font(bold=True)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
