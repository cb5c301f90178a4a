"""What calamine reads as an empty cell, found in the XML of an .xlsx or .ods file."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from bot.notation.names import tidy
from bot.roster._cells import Unreadable, spreadsheet_error

_UNCALCULATED = Unreadable(
    "This is a formula with no saved result. "
    "Open the file in a spreadsheet and save it again, or type the value."
)


@dataclass(frozen=True, slots=True)
class Unseen:
    """By row and column, counted as in a `Row`. `merged` has the last row of each merged cell."""

    spoilt: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)


def unseen_in(archive: ZipFile, sheet: str) -> Unseen:
    return (_in_ods if "content.xml" in archive.namelist() else _in_xlsx)(archive, sheet)


def _in_xlsx(archive: ZipFile, sheet: str) -> Unseen:
    from openpyxl.utils import coordinate_to_tuple

    def part(path: str) -> Element:
        return fromstring(archive.read(path[1:] if path.startswith("/") else f"xl/{path}"))

    ids = {s.get("name"): _plain(s)["id"] for s in part("workbook.xml").iterfind(".//{*}sheet")}
    paths = {link.get("Id"): link.attrib["Target"] for link in part("_rels/workbook.xml.rels")}
    found = Unseen()
    for cell in part(paths[ids[sheet]]).iterfind("{*}sheetData/{*}row/{*}c"):
        result, kind = cell.findtext("{*}v"), cell.get("t")
        gave_empty_text = result == "" and kind == "str"
        if kind == "e" or (cell.find("{*}f") is not None and not result and not gave_empty_text):
            row, column = coordinate_to_tuple(cell.attrib["r"])
            found.spoilt[row, column - 1] = (
                spreadsheet_error(tidy(result)) if result else _UNCALCULATED
            )
    return found


def _in_ods(archive: ZipFile, sheet: str) -> Unseen:
    tables = fromstring(archive.read("content.xml")).iterfind(".//{*}table")
    table = next(table for table in tables if _plain(table).get("name") == sheet)
    found, number = Unseen(), 1
    for row in table.iterfind(".//{*}table-row"):
        column = 0
        for cell in row:
            said = _plain(cell)
            if "error" in (value for key, value in cell.items() if key.endswith("}value-type")):
                found.spoilt[number, column] = spreadsheet_error(tidy("".join(cell.itertext())))
            elif "formula" in said and "value-type" not in said and not len(cell):
                found.spoilt[number, column] = _UNCALCULATED
            if span := said.get("number-rows-spanned"):
                found.merged[number, column] = number + int(span) - 1
            column += int(said.get("number-columns-repeated", 1))
        number += int(_plain(row).get("number-rows-repeated", 1))
    return found


def _plain(element: Element) -> dict[str, str]:
    """Its attributes, without their namespaces."""
    return {key.rpartition("}")[2]: value for key, value in element.items()}
