import io

import pytest
from openpyxl import Workbook

from bot.errors import UserError
from bot.roster import read_file


@pytest.fixture
def refusal():
    """The message that a file is refused with."""

    def refused(data, filename="posse.csv"):
        with pytest.raises(UserError) as caught:
            read_file(filename, data.encode() if isinstance(data, str) else data)
        return caught.value.message

    return refused


@pytest.fixture
def workbook():
    """The bytes of a workbook with these sheets, after `change` has had its way with it."""

    def saved(change=None, **sheets):
        book = Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        if change:
            change(book)
        out = io.BytesIO()
        book.save(out)
        return out.getvalue()

    return saved
