"""Spreadsheets: reading .xlsx, .xls or .ods, and writing .xlsx."""

import io
import re
import zipfile
from collections.abc import Sequence
from datetime import date, time, timedelta

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games import Games
from bot.fight.games.game import Game
from bot.notation.names import listed, tidy
from bot.roster._cells import RETYPE, Cell, Unreadable
from bot.roster._columns import table_of
from bot.roster._markup import Unseen, unseen_in
from bot.roster._roster import Reading, Roster
from bot.roster._table import Row, find_header, header_strength, read_table

_DATE = Unreadable(f"The spreadsheet has made a date or time of this. {RETYPE}")
_WIDEST = 60
# Characters that XML can't hold, and text that looks like Excel's `_xHHHH_` escape for them.
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def read_workbook(data: bytes, tie: Game, games: Games) -> Reading:
    try:
        rows, notes = _roster_sheet(data, games)
    except (UserError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file has no one type, and may be a panic in Rust
        raise UserError(
            "This is not a workbook that I can open: it is damaged, has a password, or is another "
            "kind of file renamed. Save it again as .xlsx with no password, or as CSV UTF-8."
        ) from error
    try:
        reading = read_table(rows, tie, games)
    except UserError as error:
        # Row numbers are no use without knowing which sheet they are on.
        raise UserError("\n".join([error.message, *notes]), *error.examples) from None
    return Reading(reading.roster, (*notes, *reading.notes))


def _roster_sheet(data: bytes, games: Games) -> tuple[list[Row], list[str]]:
    """The rows of the visible sheet that is most like a roster, and a note on the others."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    archive = _archive(data)
    book = load_workbook(io.BytesIO(data))
    about = {one.name: one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet}
    sheets, merged = {}, {}
    for name in about:
        sheet = book.get_sheet_by_name(name)
        sheets[name] = _rows(sheet.to_python(), *(sheet.start or (0, 0)))
        merged[name] = sheet.merged_cell_ranges or []

    def likeness(name: str) -> tuple[bool, bool, int, int]:
        header = find_header(rows := sheets[name], games)
        filled = header is not None and header.row is not rows[-1]
        visible = about[name].visible == SheetVisibleEnum.Visible
        return visible, filled, header_strength(rows, games), 0 if header else len(rows)

    chosen = max(sheets, key=likeness)
    notes = []
    if others := [_title(name) for name in sheets if sheets[name] and name != chosen]:
        others[3:] = [f"{len(others) - 3} more"] if others[3:] else []
        notes.append(f"Only the sheet {_title(chosen)} was looked at, not {listed(others, 'or')}.")
    unseen = unseen_in(archive, chosen) if archive else Unseen()
    for (top, left), (bottom, _) in merged[chosen]:
        unseen.merged[top + 1, left] = bottom + 1
    return _completed(sheets[chosen], unseen, games), notes


def _archive(data: bytes) -> zipfile.ZipFile | None:
    """None for .xls, which is not packed."""
    if not data.startswith(b"PK"):
        return None
    archive = zipfile.ZipFile(io.BytesIO(data))
    # The child's memory is capped only on Linux, so elsewhere this check is the only bound.
    if sum(part.file_size for part in archive.infolist()) > limits.ROSTER_UNPACKED_BYTES:
        raise UserError(
            f"This workbook unpacks to more than {limits.megabytes(limits.ROSTER_UNPACKED_BYTES)}. "
            "Copy the roster into a new one, or save it as CSV UTF-8."
        )
    return archive


def _title(name: str) -> str:
    return quoted(tidy(name)[:31])


def _rows(grid: Sequence[Sequence[object]], top: int, left: int) -> list[Row]:
    rows = []
    for number, values in enumerate(grid, top + 1):
        read = ((at, _cell(value)) for at, value in enumerate(values, left) if value != "")
        if filled := {at: cell for at, cell in read if cell}:
            rows.append(Row(number, filled))
    return rows


def _cell(value: object) -> Cell:
    if isinstance(value, date | time | timedelta):
        return _DATE
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet keeps
    return str(value).strip() if tidy(str(value)) else ""


def _completed(rows: list[Row], unseen: Unseen, games: Games) -> list[Row]:
    """Adds what was read as empty: errors, uncalculated formulas and merged cells."""
    grid = {row.number: row.cells for row in rows}
    for (number, column), spoilt in unseen.spoilt.items():
        grid.setdefault(number, {})[column] = spoilt
    header = find_header(rows, games)
    for (top, left), bottom in unseen.merged.items():
        # A cell merged down several combatants, such as their side, belongs to each of them.
        if header and top > header.row.number and (cell := grid.get(top, {}).get(left)):
            for row in rows:
                if top < row.number <= bottom:
                    row.cells[left] = cell
    return [Row(number, dict(sorted(grid[number].items()))) for number in sorted(grid)]


def write_xlsx(roster: Roster, game: Game | None) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Roster"
    sheet.freeze_panes = "B2"
    for column, values in enumerate(zip(*table_of(roster, game), strict=True), 1):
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
