"""Finding the header and the combatants among the rows of a CSV file or a worksheet."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median_low

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.games import Games, default_game
from bot.fight.games.game import Game
from bot.fight.sheets.headings import LONGEST_HEADING, NAME, Column, column_named
from bot.notation.draft import NOTES
from bot.notation.names import fold, listed, tidy
from bot.roster._cells import Cell, value_of
from bot.roster._checking import WrittenCombatant, check_count, checked
from bot.roster._columns import check_edition, header_of, reader_of, unknown_note
from bot.roster._faults import Faults, Location
from bot.roster._roster import Reading
from bot.roster._weapon_columns import stat_columns, stat_text, weapon_key
from bot.rules.board import column_name

_HEADER_WITHIN = 50
_MOST_COLUMNS = 1_000
MOST_ROWS = 5_000  # well over the combatants, since a tick box may be filled down a whole sheet
_TOTALS = ("total", "totals", "sum", "grandtotal", "subtotal")
_QUOTE_IT = "Text with a comma or semicolon in it needs double quotes around it."


@dataclass(frozen=True, slots=True)
class Row:
    """Only filled cells, by their column from 0. `width` counts a CSV row's empty ones too."""

    number: int
    cells: dict[int, Cell]
    width: int = 0


@dataclass(frozen=True, slots=True)
class Header:
    """`apart` has the columns of weapons' stats: each one's weapon column, and its key."""

    row: Row
    columns: dict[int, Column]
    game: Game
    apart: dict[int, tuple[int, str]] = field(default_factory=dict)

    def heading(self, at: int) -> str:
        cell = self.row.cells.get(at, "")
        return tidy(cell) if isinstance(cell, str) else ""

    def location(self, row: Row, at: int) -> Location:
        heading = f" ({self.heading(at)})" if at in self.columns or at in self.apart else ""
        return Location(row.number, at, f"Row {row.number}, column {column_name(at)}{heading}")


def find_header(rows: Sequence[Row], games: Games) -> Header | None:
    """The row near the top that has a Name and the most other known headings."""
    top = rows[:_HEADER_WITHIN]
    headers = [Header(row, _columns(row, *games.values()), default_game()) for row in top]
    named = [header for header in headers if NAME in header.columns.values()]
    return max(named, key=lambda header: len(set(header.columns.values())), default=None)


def header_strength(rows: Sequence[Row], games: Games) -> int:
    """How well the best header row fits, for choosing among separators or worksheets."""
    header = find_header(rows, games)
    return len(header.columns) if header else 0


def read_table(rows: Sequence[Row], tie: Game, games: Games) -> Reading:
    header = find_header(rows, games)
    if header is None:
        raise UserError(
            "I can't find the header: a row near the top with a Name column, and under it one "
            "combatant to a row. Export with no name for a template.",
            header_of(tie),
            "/roster export",
        )
    below = [row for row in rows if row.number > header.row.number]
    header = _in_its_game(header, below, tie, games)
    faults, reader = Faults(), header.game
    _check_header(header, faults, reader)
    faults.refuse_any()
    above = [row for row in rows if row.number < header.row.number]
    if len(rows) > MOST_ROWS:
        raise UserError(
            f"A roster holds {limits.COMBATANTS} combatants, and this has over {MOST_ROWS:,} rows. "
            "Delete the spare ones, or split it."
        )
    notes = _above_notes(header, above, faults) + _column_notes(header, below, faults, reader)
    body = [row for row in below if _has_combatant(header, row)]
    if len(body) > 1 and _is_total(header, body[-1]):
        notes.append(f"Row {body.pop().number} was left out as a row of totals.")
    written = [_as_written(header, row, faults) for row in body[: limits.COMBATANTS]]
    check_count(len(body))
    reading = checked(written, faults, tie=reader, games=games, saved=False)
    return Reading(reading.roster, (*notes, *_row_notes(header, body), *reading.notes))


def _in_its_game(header: Header, below: list[Row], tie: Game, games: Games) -> Header:
    headings = {at: header.heading(at) for at in list(header.row.cells)[:_MOST_COLUMNS]}
    short = [text for text in headings.values() if len(text) <= LONGEST_HEADING][:100]
    of_weapons = [text for text in short if any(weapon_key(text, g) for g in games.values())]
    known = dict.fromkeys([*map(header.heading, header.columns), *of_weapons])
    game = reader_of(known, _values(header, below[0]) if below else {}, tie, games)
    columns = _columns(header.row, game)
    tops = {at: cell for row in reversed(below) for at, cell in row.cells.items()}
    apart = stat_columns(headings, columns, tops, game)
    return Header(header.row, {at: c for at, c in columns.items() if at not in apart}, game, apart)


def _columns(row: Row, *games: Game) -> dict[int, Column]:
    texts = [(at, cell) for at, cell in row.cells.items() if isinstance(cell, str)]
    named = ((at, column_named(tidy(text), *games)) for at, text in texts[:_MOST_COLUMNS])
    columns = {at: column for at, column in named if column}
    # A sheet may have notes on each weapon too. The first column of notes is the combatant's.
    spare = [at for at, column in columns.items() if column.option == NOTES][1:]
    return {at: column for at, column in columns.items() if at not in spare}


def _check_header(header: Header, faults: Faults, game: Game) -> None:
    if len(header.row.cells) > _MOST_COLUMNS:
        raise UserError(f"This has over {_MOST_COLUMNS:,} columns. Delete those of no use here.")
    check_edition(map(header.heading, header.row.cells), game)
    for at in header.row.cells.keys() - header.columns.keys() - header.apart.keys():
        if header.apart and weapon_key(header.heading(at), game) in game.weapon_stats:
            faults.add(
                header.location(header.row, at),
                f"I can't tell which weapon {quoted(header.heading(at))} belongs to. "
                "Put it to the right of the column with that weapon's name.",
            )
    seen: dict[Column, int] = {}
    for at, column in header.columns.items():
        if (first := seen.setdefault(column, at)) != at:
            weapons = column.option == "weapons"
            faults.add(
                header.location(header.row, at),
                f"This repeats column {column_name(first)} ({header.heading(first)}). "
                + ("Number them: Weapon 1, Weapon 2." if weapons else "Delete or rename one."),
            )


def _values(header: Header, row: Row) -> dict[str, object]:
    """A row's values by option, less its notes. A cell that can't be read is kept as it is."""
    values: dict[str, object] = {}
    for at, cell in row.cells.items():
        if (column := header.columns.get(at)) and column.option != NOTES:
            value: object = cell
            with suppress(UserError):
                value = value_of(column.option, cell, header.game.notation)
            if value is not None and value is not False:
                values[column.option] = value
    return values


def _has_combatant(header: Header, row: Row) -> bool:
    """False for a repeated header, or a row with only unticked boxes, a game or a player."""
    repeated = len(row.cells) > 1 and row.cells == header.row.cells
    return not repeated and bool(_values(header, row).keys() - {"game", "player"})


def _is_total(header: Header, row: Row) -> bool:
    """Whether this is a row of totals. A combatant called Total has weapons or a game."""
    first = next(iter(row.cells.values()))
    values = _values(header, row)
    labelled = fold(str(values.get("name", first))).rstrip(":") in _TOTALS
    return labelled and not values.keys() & {"weapons", "game"}


def _above_notes(header: Header, above: list[Row], faults: Faults) -> list[str]:
    for row in above:
        values = _values(header, row)
        if "name" in values and len(values) > 2 and any(type(v) is int for v in values.values()):
            faults.add(
                Location(row.number, -1, f"Row {row.number}"),
                f"This looks like a combatant, but it is above the header in row "
                f"{header.row.number}. Move the header to the top.",
            )
    return [f"Left out above the header: {_openings(above)}."] if above else []


def _column_notes(header: Header, below: list[Row], faults: Faults, game: Game) -> list[str]:
    last = max(header.row.cells)
    unheaded: set[int] = set()
    for row in below:
        unheaded.update(at for at in row.cells if at not in header.row.cells)
        if beyond := [at for at in row.cells if at > last]:
            faults.add(
                header.location(row, beyond[0]),
                "This row has more cells than the header. "
                + (_QUOTE_IT if row.width else "Give the column a heading, or empty it."),
            )
    read = {*header.columns, *header.apart}
    unknown = (header.heading(at) or column_name(at) for at in header.row.cells if at not in read)
    notes = unknown_note("column", unknown, game)
    if unheaded:
        letters = listed([column_name(at) for at in sorted(unheaded)])
        notes.append(f"Left out for want of a heading: column {letters}.")
    if stray := [row for row in below if not row.cells.keys() & header.columns.keys()]:
        notes.append(f"Left out with nothing in a known column: {_openings(stray)}.")
    noted = {at for at, column in header.columns.items() if column.option == NOTES}
    remarks = (row for row in below if row.cells.keys() & noted and row.cells != header.row.cells)
    if nobodys := [row for row in remarks if not _has_combatant(header, row)]:
        notes.append(f"Left out, as notes with no combatant: {_openings(nobodys)}.")
    return notes


def _row_notes(header: Header, body: list[Row]) -> list[str]:
    notes = []
    bare = [row for row in body if _values(header, row).keys() == {"name"}]
    if 0 < len(bare) < len(body):
        notes.append(
            f"Read as a combatant with no stats: {_openings(bare)}. "
            "If that is a heading or a remark, delete it and import again."
        )
    usual = max(header.row.width, median_low(row.width for row in body))
    if wide := [str(row.number) for row in body if row.width > usual]:
        notes.append(f"Check row {listed(wide)}, for a separator too many. {_QUOTE_IT}")
    return notes


def _openings(rows: list[Row]) -> str:
    """The first few rows as a message names them: `row 1 (“My posse”)`."""
    shown = []
    for row in rows[:3]:
        text = next((cell for cell in row.cells.values() if isinstance(cell, str)), "")
        shown.append(f"row {row.number} ({quoted(tidy(text))})" if text else f"row {row.number}")
    return listed(shown + ([f"{len(rows) - 3:,} more"] if len(rows) > 3 else []))


def _as_written(header: Header, row: Row, faults: Faults) -> WrittenCombatant:
    texts = dict(row.cells)
    for at, (weapon, key) in header.apart.items():
        with faults.at(header.location(row, at)):
            if stat := stat_text(key, row.cells.get(at, ""), header.game.notation):
                name = value_of("weapons", texts.get(weapon, ""), header.game.notation) or ""
                if ";" in str(name) or "\n" in str(name):
                    raise UserError("This is for one weapon. Give each its own columns.")
                texts[weapon] = f"{name}, {stat}" if name else stat
    cells = {
        column: (header.location(row, at), texts.get(at, ""))
        for at, column in header.columns.items()
        if at in texts or column == NAME
    }
    return WrittenCombatant(Location(row.number, -1, f"Row {row.number}"), cells)
