"""Writing an Excel workbook."""

import io
import re

from bot.roster._columns import table_of
from bot.roster._roster import Roster

_WIDEST = 60
# Characters that XML can't hold, and text that looks like Excel's `_xHHHH_` escape for them.
_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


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
